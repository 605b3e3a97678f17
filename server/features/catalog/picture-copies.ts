import { and, eq, isNull, sql } from 'drizzle-orm';
import { inTransaction, only, type Queryable, type Transaction } from '../../../db/connection.ts';
import { pictureCopies, productPictures, products } from '../../../db/schema/catalog.ts';
import type { CopyProgress } from '../../contract/import.ts';
import { announce, transact } from '../../platform/changes.ts';
import type { Deps } from '../../platform/deps.ts';
import { ShopError } from '../../platform/errors.ts';
import { type Job, queueJobs } from '../../platform/jobs.ts';
import { downloadPicture, mayFetch, storePicture } from '../media/index.ts';
import { lockCatalog } from './changes.ts';

const FAILURES_SHOWN = 100;

const isWaiting = and(isNull(pictureCopies.mediaId), isNull(pictureCopies.failure));

async function useCopy(deps: Deps, url: string, mediaId: string): Promise<void> {
  await transact(deps, async (tx) => {
    await lockCatalog(tx);
    await tx.update(pictureCopies).set({ mediaId }).where(eq(pictureCopies.url, url));
    const users = await tx
      .update(productPictures)
      .set({ mediaId })
      .from(products)
      .where(and(eq(productPictures.url, url), eq(products.id, productPictures.productId)))
      .returning({ status: products.status });
    if (users.some(({ status }) => status === 'live')) await announce(tx, 'catalog');
  });
}

export const copyPictureJob: Job<{ url: string }> = {
  name: 'copy_picture',
  maxAttempts: 10,
  isLowPriority: true,
  async run(deps, { url }, stopping) {
    const unfinished = and(eq(pictureCopies.url, url), isWaiting);
    if ((await deps.db.$count(pictureCopies, unfinished)) === 0) return;
    try {
      const content = await downloadPicture(url, deps.config.pictureSources, stopping);
      await useCopy(deps, url, (await storePicture(deps, content)).id);
    } catch (error) {
      if (!(error instanceof ShopError)) throw error;
      await deps.db.update(pictureCopies).set({ failure: error.message }).where(unfinished);
    }
  },
};

/**
 * Gives every product picture on another site its copy, or a job that makes one. Until then it is
 * shown from where it is. The catalogue must be locked, and this queues jobs, so call it last.
 */
export async function queuePictureCopies(tx: Transaction, sources: string[]): Promise<void> {
  await tx.execute(sql`
    update product_pictures picture set media_id = copy.media_id from picture_copies copy
    where copy.url = picture.url and copy.media_id is not null and picture.media_id is null`);
  const { rows } = await tx.execute<{ url: string }>(sql`
    select url from product_pictures join products on id = product_id
    where media_id is null and not withdrawn and source <> 'demo'
    except select url from picture_copies`);
  const wanted = rows.filter(({ url }) => mayFetch(url, sources));
  if (wanted.length === 0) return;
  const urls = sql.param(wanted.map(({ url }) => url));
  await tx.execute(sql`insert into picture_copies (url) select unnest(${urls}::text[])`);
  await queueJobs(tx, copyPictureJob, wanted);
}

export function retryPictureCopies({ db, config }: Deps): Promise<void> {
  return inTransaction(db, async (tx) => {
    await lockCatalog(tx);
    await tx.delete(pictureCopies).where(isNull(pictureCopies.mediaId));
    await queuePictureCopies(tx, config.pictureSources);
  });
}

/** Of the pictures that products still use. */
export async function readCopyProgress(db: Queryable): Promise<CopyProgress> {
  const counts = await db.execute<Omit<CopyProgress, 'failures'>>(sql`
    select count(*) filter (where ${isWaiting})::int as waiting,
      count(media_id)::int as copied, count(failure)::int as failed
    from picture_copies where url in (select url from product_pictures)`);
  const failures = await db.execute<CopyProgress['failures'][number]>(sql`
    select id as "productId", name, url, failure as reason
    from picture_copies join product_pictures using (url) join products on id = product_id
    where failure is not null order by name, url limit ${FAILURES_SHOWN}`);
  return { ...only(counts.rows), failures: failures.rows };
}
