import { createHash } from 'node:crypto';
import { Readable } from 'node:stream';

/** Passes the bytes on, and reports their SHA-256 before it ends. What `onSum` throws fails it. */
export function checksummed(source: AsyncIterable<Buffer>, onSum: (sum: string) => void): Readable {
  async function* chunks(): AsyncGenerator<Buffer> {
    const hash = createHash('sha256');
    for await (const chunk of source) {
      hash.update(chunk);
      yield chunk;
    }
    onSum(hash.digest('hex'));
  }
  return Readable.from(chunks(), { objectMode: false });
}
