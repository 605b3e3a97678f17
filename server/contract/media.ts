import * as z from 'zod';

export const picture = z
  .object({
    url: z.string(),
    alt: z.string(),
    srcSet: z.string().optional(),
    width: z.int().optional(),
    height: z.int().optional(),
  })
  .meta({ id: 'Picture', description: "Only one in the shop's own store has sizes" });
export type Picture = z.infer<typeof picture>;

export const uploadReply = picture
  .omit({ alt: true })
  .extend({ mediaId: z.guid() })
  .meta({ id: 'Upload', description: 'Deleted after a day unless something uses it' });
export type Upload = z.infer<typeof uploadReply>;
