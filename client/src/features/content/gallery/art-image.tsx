import { type ComponentProps, type ReactNode, useState } from 'react';
import type { ArtworkPicture } from '../../../../../server/contract/gallery.ts';
import { PLACEHOLDER_PICTURE } from '../../../../../server/rules/pictures.ts';

interface ArtImageProps extends ComponentProps<'img'> {
  picture: ArtworkPicture;
}

/** A piece in its own shape, or a placeholder when its file will not load. */
export function ArtImage({ picture, ...rest }: ArtImageProps): ReactNode {
  const { url, srcSet, ...shape } = picture;
  const [brokenUrl, setBrokenUrl] = useState<string>();
  const sources = url === brokenUrl ? { src: PLACEHOLDER_PICTURE } : { srcSet, src: url };
  return (
    <img {...shape} {...rest} {...sources} draggable={false} onError={() => setBrokenUrl(url)} />
  );
}
