import * as z from 'zod';
import {
  type ArtworkForm,
  artworkForm,
  type OwnedArtwork,
} from '../../../../../server/contract/gallery.ts';
import type { Picture } from '../../../../../server/contract/media.ts';
import { api } from '../../../lib/api.ts';
import { notify } from '../../../lib/notify.ts';
import { type Draft, useDraft } from '../../../lib/use-draft.ts';
import { refreshGallery } from './gallery-queries.ts';

interface Values extends Omit<ArtworkForm, 'tags'> {
  /** As typed, with commas between. */
  tags: string;
  picture: Omit<Picture, 'alt'>;
}

function toValues(artwork: OwnedArtwork): Values {
  return { ...artwork, tags: artwork.tags.join(', ') };
}

function toForm(values: Values): ArtworkForm {
  const tags = values.tags.split(/[,#]/).map((tag) => tag.trim());
  return { ...values, tags: tags.filter(Boolean) };
}

export function useArtworkDraft(artwork: OwnedArtwork): Draft<Values> {
  return useDraft({
    schema: z.preprocess(toForm, artworkForm),
    initial: toValues(artwork),
    async save(values) {
      const body = artworkForm.parse(toForm(values));
      const saved = await api<OwnedArtwork>(`/admin/gallery/${artwork.id}`, {
        method: 'PUT',
        body,
      });
      await refreshGallery();
      notify.success('Artwork saved');
      return toValues(saved);
    },
  });
}
