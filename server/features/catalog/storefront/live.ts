import { setTimeout as sleep } from 'node:timers/promises';
import type { Deps } from '../../../platform/deps.ts';
import type { Feed } from '../../../platform/live/feed.ts';
import type { Hub } from '../../../platform/live/hub.ts';
import { outlineOf, pushesBetween } from './differences.ts';
import { readStorefront, type Storefront } from './storefront.ts';

/** However many buyers there are, a watcher hears of each variant this often at most. */
const MERGE_MS = 100;
const RETRY_MS = 1000;
/** `setTimeout` cannot wait for weeks. */
const LONGEST_WAIT_MS = 3_600_000;
/** Beyond this, fetching afresh is cheaper than reading the pushes. */
const MAX_PUSHES = 200;

function followStorefront(deps: Deps, hub: Hub, stopping: AbortSignal): void {
  const touched = new Set<string>();
  let shown: Storefront | undefined;
  let missedSome = false;
  let changed = false;
  let wake = (): void => undefined;

  async function pushChanges(): Promise<number> {
    const ids = new Set(touched);
    touched.clear();
    const [before, lostTrack] = [shown, missedSome];
    missedSome = changed = false;
    shown = await readStorefront(deps);
    if (before && hub.hasSubscribers('stock')) {
      const pushes = pushesBetween(before, shown, ids);
      const tooMany = pushes.length > MAX_PUSHES;
      if (!tooMany) await hub.publish(pushes.map((push) => ({ topic: 'stock', ...push })));
      if (tooMany || lostTrack || outlineOf(before) !== outlineOf(shown)) {
        hub.broadcast({ topic: 'stock', type: 'resync' });
      }
    }
    return shown.goodUntil;
  }

  function hear(variantId?: string): void {
    if (variantId) touched.add(variantId);
    changed = true;
    wake();
  }

  /** Ends early on any change. */
  function waitUntil(time: number): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, Math.min(time - Date.now(), LONGEST_WAIT_MS)).unref();
      wake = () => {
        clearTimeout(timer);
        resolve();
      };
      if (changed) wake();
    });
  }

  async function run(): Promise<void> {
    while (!stopping.aborted) {
      const due = await pushChanges().catch((err: unknown) => {
        deps.log.warn({ err }, 'Could not push a change of stock');
        missedSome = true;
        return Date.now() + RETRY_MS;
      });
      await sleep(MERGE_MS, null, { ref: false });
      await waitUntil(due);
    }
  }

  deps.changes.on('stock', hear);
  deps.changes.on('catalog', () => hear());
  deps.changes.onResync(() => {
    missedSome = true;
    hear();
  });
  void run();
}

/** Follows what visitors see, so a release or the end of a sale is pushed like any write. */
export const stockFeed: Feed = { topics: { stock: 'anyone' }, start: followStorefront };
