import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useNavigate } from 'react-router-dom';
import type { OwnedArtwork } from '../../../../../server/contract/gallery.ts';
import { api, orNull } from '../../../lib/api.ts';
import { notify } from '../../../lib/notify.ts';
import { Button } from '../../../ui/button.tsx';
import { Confirm } from '../../../ui/confirm.tsx';
import { refreshGallery } from './gallery-queries.ts';

export function DeleteArtwork({ artwork }: { artwork: OwnedArtwork }): ReactNode {
  const navigate = useNavigate();
  const [isAsking, setAsking] = useState(false);
  const deletion = useMutation({
    mutationFn: () => orNull(api(`/admin/gallery/${artwork.id}`, { method: 'DELETE' })),
    async onSuccess() {
      notify.success('Artwork deleted');
      await navigate('/admin/gallery', { replace: true });
      await refreshGallery();
    },
    onError: (error) => notify.failure(error, 'That was not deleted. Try again.'),
  });
  return (
    <>
      <Button tone="stone" size="small" onClick={() => setAsking(true)}>
        Delete
      </Button>
      {isAsking && (
        <Confirm
          title="Delete this piece?"
          action="Delete for good"
          busy={deletion.isPending}
          onConfirm={() => deletion.mutate()}
          onCancel={() => setAsking(false)}
        >
          “{artwork.title}” and its picture will be gone, and links to it will stop working. Its
          products stay. To only hide it, make it a draft.
        </Confirm>
      )}
    </>
  );
}
