// Jobs are queued anew and not copied, since the queue's own tables differ between its versions.
import type { ClientBase } from 'pg';
import type { Outline } from './format.ts';

/** Those waiting and those under way, but none that has failed for good. */
export async function readJobs(client: ClientBase): Promise<Outline['jobs']> {
  const { rows } = await client.query<Outline['jobs'][number]>(`
    select task_identifier as task, payload::text, jobs.run_at::text as "runAt",
      jobs.max_attempts as "maxAttempts", jobs.key
    from graphile_worker.jobs join graphile_worker._private_jobs using (id)
    where jobs.attempts < jobs.max_attempts or jobs.locked_at is not null
    order by id`);
  return rows;
}

export async function replaceJobs(client: ClientBase, jobs: Outline['jobs']): Promise<void> {
  await client.query('delete from graphile_worker._private_jobs');
  for (const { task, payload, runAt, maxAttempts, key } of jobs) {
    await client.query(
      'select graphile_worker.add_job($1, $2, run_at => $3, max_attempts => $4, job_key => $5)',
      [task, payload, runAt, maxAttempts, key],
    );
  }
}
