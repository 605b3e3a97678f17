import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Route, Routes, useParams } from 'react-router-dom';
import type { OwnedGallery } from '../../../../../server/contract/gallery.ts';
import { api } from '../../../lib/api.ts';
import { Loaded } from '../../../ui/loaded.tsx';
import { NotFound } from '../../../ui/not-found.tsx';
import { ArtworkEditor } from './artwork-editor.tsx';
import { ArtworkList } from './artwork-list.tsx';
import { GALLERY_KEY } from './gallery-queries.ts';

function ChosenArtwork({ gallery }: { gallery: OwnedGallery }): ReactNode {
  const { id } = useParams();
  const artwork = gallery.artworks.find((candidate) => candidate.id === id);
  return artwork ? <ArtworkEditor key={id} artwork={artwork} gallery={gallery} /> : <NotFound />;
}

export function GallerySection(): ReactNode {
  const query = useQuery({
    queryKey: GALLERY_KEY,
    queryFn: () => api('GET /admin/gallery'),
    gcTime: 0,
  });
  return (
    <Loaded query={query}>
      {(gallery) => (
        <Routes>
          <Route index element={<ArtworkList artworks={gallery.artworks} />} />
          <Route path=":id" element={<ChosenArtwork gallery={gallery} />} />
          <Route path="*" element={<NotFound />} />
        </Routes>
      )}
    </Loaded>
  );
}
