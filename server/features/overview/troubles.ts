import { sql } from 'drizzle-orm';
import { outages } from '../../../db/schema/platform.ts';
import type { Trouble } from '../../contract/overview.ts';
import type { Deps } from '../../platform/deps.ts';
import { syncCatalogJob } from '../sync/index.ts';
import { describeJob, OUTAGES } from './advice.ts';

/** The queue keeps a job that gave up for good, and takes its key when an equal one replaces it. */
const FAILING_JOBS = sql`graphile_worker.jobs
  where last_error is not null and key is not null and run_at > now() - interval '7 days'`;

type FailingJob = Record<'name' | 'detail' | 'since', string> & { gaveUp: boolean };

async function findFailingJobs({ db }: Deps): Promise<FailingJob[]> {
  // A job that runs by the clock has its name for a key, and comes round again.
  const { rows } = await db.execute<FailingJob>(sql`
    select task_identifier as name, to_json(min(created_at)) as since,
      bool_or(attempts >= max_attempts and key <> task_identifier) as "gaveUp",
      (array_agg(last_error order by run_at desc))[1] as detail
    from ${FAILING_JOBS} group by 1 order by 1`);
  return rows;
}

function toTrouble({ name, detail, since, gaveUp }: FailingJob): Trouble {
  const { title, advice } = describeJob(name);
  const outlook = gaveUp ? 'The shop has stopped trying.' : 'The shop keeps trying.';
  return { title, advice: `${outlook} ${advice}`, detail, since, canRetry: true };
}

/** One notice for each cause: outside services first, then the jobs that they do not explain. */
export async function readTroubles(deps: Deps): Promise<Trouble[]> {
  const [notes, failing] = await Promise.all([
    deps.db.select().from(outages),
    findFailingJobs(deps),
  ]);
  // Any later sync makes up for one that failed.
  const explained = new Set([syncCatalogJob.name]);
  const troubles: Trouble[] = [];
  for (const [service, { isUsed, jobs = [], ...wording }] of Object.entries(OUTAGES)) {
    const note = notes.find((outage) => outage.service === service);
    if (!note || !isUsed(deps)) continue;
    for (const name of jobs) explained.add(name);
    const canRetry = failing.some(({ name }) => jobs.includes(name));
    troubles.push({ ...wording, detail: note.message, since: note.since.toISOString(), canRetry });
  }
  return [...troubles, ...failing.filter(({ name }) => !explained.has(name)).map(toTrouble)];
}

export async function retryFailedJobs({ db }: Deps): Promise<void> {
  await db.execute(sql`
    select graphile_worker.reschedule_jobs(
      array(select id from ${FAILING_JOBS}), run_at => now(), attempts => 0)`);
}
