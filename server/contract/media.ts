export interface Picture {
  url: string;
  alt: string;
  /** These three come with a picture that is in the shop's own store. */
  srcSet?: string;
  width?: number;
  height?: number;
}

/** What an upload answers. It is swept after a day unless something uses it by then. */
export interface Upload extends Omit<Picture, 'alt'> {
  mediaId: string;
}
