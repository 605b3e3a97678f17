import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useNavigate } from 'react-router-dom';
import { api } from '../../../lib/api.ts';
import { notify } from '../../../lib/notify.ts';
import { Button } from '../../../ui/button.tsx';
import { Confirm } from '../../../ui/confirm.tsx';
import { Panel } from '../../../ui/panel.tsx';
import { setUser } from '../login/session.ts';
import styles from './settings.module.css';

export function SignOutEverywhere(): ReactNode {
  const [isAsking, setAsking] = useState(false);
  const navigate = useNavigate();
  const signOut = useMutation({
    mutationFn: () => api('/admin/account/sessions', { method: 'DELETE' }),
    async onSuccess() {
      await navigate('/');
      await setUser(null);
      notify.success('Signed out everywhere');
    },
    onError: (error) => notify.failure(error, 'You are still signed in. Try again.'),
  });
  return (
    <Panel title="Lost a device?">
      <div className={styles.buttons}>
        <Button tone="stone" onClick={() => setAsking(true)}>
          Sign out everywhere
        </Button>
      </div>
      {isAsking && (
        <Confirm
          title="Sign out everywhere?"
          action="Sign out"
          busy={signOut.isPending}
          onConfirm={() => signOut.mutate()}
          onCancel={() => setAsking(false)}
        >
          This device too. You will need your secret answer, email and password to get back in.
        </Confirm>
      )}
    </Panel>
  );
}
