import type { ReactNode } from 'react';
import { emailChange, passwordChange, secretChange } from '../../../../../server/contract/auth.ts';
import type { SettingsReply } from '../../../../../server/contract/settings.ts';
import { useUser } from '../../../lib/user.ts';
import { Field } from '../../../ui/field.tsx';
import { LoginForm } from './login-form.tsx';
import { SignOutEverywhere } from './sign-out-everywhere.tsx';

export function LoginSettings({ settings }: SettingsReply): ReactNode {
  const email = useUser()?.email ?? '';
  return (
    <>
      <p className="quiet">Each change signs out your other devices.</p>
      <LoginForm title="Password" path="password" schema={passwordChange} secrets={['newPassword']}>
        {(field) => (
          <Field
            label="New password"
            type="password"
            autoComplete="new-password"
            hint="At least 10 characters."
            {...field('newPassword')}
          />
        )}
      </LoginForm>
      <LoginForm title="Email" path="email" schema={emailChange} shown={{ email }}>
        {(field) => (
          <Field
            label="Email address"
            type="email"
            autoComplete="username"
            hint="You sign in with it, and the shop's mail and buyers' replies go to it."
            {...field('email')}
          />
        )}
      </LoginForm>
      <LoginForm
        title="Secret question"
        path="secret"
        schema={secretChange}
        shown={{ question: settings.secretQuestion }}
        secrets={['answer']}
      >
        {(field) => (
          <>
            <Field label="Question" hint="Anyone can read it." {...field('question')} />
            <Field
              label="Answer"
              autoComplete="off"
              hint="Capitals do not matter."
              {...field('answer')}
            />
          </>
        )}
      </LoginForm>
      <SignOutEverywhere />
    </>
  );
}
