import { useMutation } from '@tanstack/react-query';
import type { OwnedArtwork, OwnedGallery } from '../../../../../server/contract/gallery.ts';
import { api } from '../../../lib/api.ts';
import { notify } from '../../../lib/notify.ts';
import { queryClient } from '../../../lib/query-client.ts';

export const GALLERY_KEY = ['admin', 'gallery'];

export function refreshGallery(): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: GALLERY_KEY });
}

/** Shows a new order at once, and saves each in turn. */
export function useReorder(): (artworks: OwnedArtwork[]) => void {
  const { mutate } = useMutation({
    scope: { id: 'gallery-order' },
    mutationFn: (ids: string[]) => api('PUT /admin/gallery/order', { body: { ids } }),
    onError(error) {
      notify.failure(error, 'The order was not saved. Try again.');
      return refreshGallery();
    },
  });
  return (artworks) => {
    void queryClient.cancelQueries({ queryKey: GALLERY_KEY });
    queryClient.setQueryData<OwnedGallery>(GALLERY_KEY, (old) => old && { ...old, artworks });
    mutate(artworks.map(({ id }) => id));
  };
}
