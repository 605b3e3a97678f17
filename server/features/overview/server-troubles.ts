import type { Trouble } from '../../contract/overview.ts';
import type { Deps } from '../../platform/deps.ts';
import { readDisk } from '../../platform/disk.ts';
import { onlyPrivateAddressesSince } from '../../platform/rate-limit.ts';

const MB = 1024 * 1024;
const LOW_BYTES = 1024 * MB;
const LOW_SHARE = 0.2;

async function findLowDisk({ config }: Deps): Promise<Trouble[]> {
  const disk = await readDisk(config);
  if (!disk || disk.free > Math.min(LOW_BYTES, disk.size * LOW_SHARE)) return [];
  return [
    {
      title: `The server's disk is ${disk.free < MB ? 'full' : 'almost full'}`,
      advice:
        'On a full disk the shop can take no order and no picture. Free some space on it, or give the server a larger disk.',
      detail: `${Math.floor(disk.free / MB)} MB of ${Math.round(disk.size / MB)} MB are free.`,
      since: new Date().toISOString(),
      canRetry: false,
    },
  ];
}

function findHiddenAddresses(deps: Deps): Trouble[] {
  const since = onlyPrivateAddressesSince(deps);
  if (!since || deps.payments.mode !== 'production' || !deps.config.rateLimits) return [];
  return [
    {
      title: 'Every visitor seems to come from a private address',
      advice:
        'Buyers then share one limit, so in a rush many are turned away. If a proxy stands in front of the shop, set TRUST_PROXY and have it send X-Forwarded-For.',
      detail: 'No public network address has been seen since the shop started.',
      since: since.toISOString(),
      canRetry: false,
    },
  ];
}

export async function readServerTroubles(deps: Deps): Promise<Trouble[]> {
  return [...(await findLowDisk(deps)), ...findHiddenAddresses(deps)];
}
