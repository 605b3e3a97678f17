import { deadline } from '../../../platform/deadline.ts';
import type { Job } from '../../../platform/jobs.ts';
import { recordRefund } from './record.ts';
import { restockSquareJob } from './restock.ts';
import { pollRefunds, sweepRefunds } from './sweep.ts';

const SYNC_TIMEOUT_MS = 15_000;

export const syncRefundJob: Job<{ providerRefundId: string }> = {
  name: 'sync_refund',
  maxAttempts: 10,
  async run(deps, { providerRefundId }, stopping) {
    const signal = deadline(SYNC_TIMEOUT_MS, stopping);
    await recordRefund(deps, await deps.payments.readRefund(providerRefundId, signal));
  },
};

/** By the clock, so that a refund never hangs on a job that a killed process has locked. */
const sweepRefundsJob: Job = {
  name: 'sweep_refunds',
  cron: '* * * * *',
  maxAttempts: 1,
  run: (deps, _payload, stopping) => sweepRefunds(deps, stopping),
};

const pollRefundsJob: Job = {
  name: 'poll_refunds',
  cron: '*/5 * * * *',
  maxAttempts: 1,
  run: (deps, _payload, stopping) => pollRefunds(deps, stopping),
};

export const REFUND_JOBS = [syncRefundJob, sweepRefundsJob, pollRefundsJob, restockSquareJob];
