import type { SquareClient } from 'square';
import * as z from 'zod';
import type { SquareApi } from './client.ts';
import { unusableReply } from './errors.ts';
import { list } from './fields.ts';

interface Listing<Row> {
  name: string;
  /** The reply's field that holds the rows. */
  key: string;
  row: z.ZodType<Row>;
  send: (
    sdk: SquareClient,
    cursor: string | undefined,
    options: { abortSignal: AbortSignal },
  ) => Promise<unknown>;
}

/** `{}` is an empty page, but an object that holds only unknown fields is some other thing. */
function page<Row>(
  key: string,
  row: z.ZodType<Row>,
): z.ZodType<{ rows: Row[]; cursor?: string | null }> {
  const known = [key, 'cursor', 'errors'];
  return z
    .record(z.string(), z.unknown())
    .refine((body) => body[key] != null || Object.keys(body).every((name) => known.includes(name)))
    .transform((body): unknown => ({ rows: body[key], cursor: body.cursor }))
    .pipe(z.object({ rows: list(row), cursor: z.string().nullish() }));
}

/** Follows cursors itself, so that each page gets its own retries and its own check. */
export async function readAllPages<Row>(
  api: SquareApi,
  { name, key, row, send }: Listing<Row>,
): Promise<Row[]> {
  const reply = page(key, row);
  const rows: Row[] = [];
  const seen = new Set<string>();
  let cursor: string | undefined;
  for (;;) {
    const next = await api.call({
      name,
      reply,
      send: (sdk, options) => send(sdk, cursor, options),
    });
    rows.push(...next.rows);
    if (!next.cursor) return rows;
    if (seen.has(next.cursor)) throw unusableReply(name, 'its pages run in a circle');
    cursor = next.cursor;
    seen.add(cursor);
  }
}

/** Each id once, in batches that Square accepts. No ids give no batch: an empty filter means all. */
function batches(ids: string[], size: number): string[][] {
  const unique = [...new Set(ids)];
  return Array.from({ length: Math.ceil(unique.length / size) }, (_, index) =>
    unique.slice(index * size, (index + 1) * size),
  );
}

export async function readInBatches<Row>(
  api: SquareApi,
  ids: string[],
  size: number,
  listing: (batch: string[]) => Listing<Row>,
): Promise<Row[]> {
  const rows = [];
  for (const batch of batches(ids, size)) rows.push(await readAllPages(api, listing(batch)));
  return rows.flat();
}
