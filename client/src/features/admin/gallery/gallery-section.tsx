import type { ReactNode } from 'react';
import { Route, Routes, useParams } from 'react-router-dom';
import type { OwnedGallery } from '../../../../../server/contract/gallery.ts';
import { Loaded } from '../../../ui/loaded.tsx';
import { NotFound } from '../../../ui/not-found.tsx';
import { ArtworkEditor } from './artwork-editor.tsx';
import { ArtworkList } from './artwork-list.tsx';
import { useOwnedGallery } from './gallery-queries.ts';

function ChosenArtwork({ gallery }: { gallery: OwnedGallery }): ReactNode {
  const { id } = useParams();
  const artwork = gallery.artworks.find((candidate) => candidate.id === id);
  return artwork ? <ArtworkEditor key={id} artwork={artwork} gallery={gallery} /> : <NotFound />;
}

export function GallerySection(): ReactNode {
  return (
    <Loaded query={useOwnedGallery()}>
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
