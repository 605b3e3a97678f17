import { setTimeout as sleep } from 'node:timers/promises';
import type { Item, Variant } from '../../../contract/catalog.ts';
import type { StockPush } from '../../../contract/live.ts';
import type { Deps } from '../../../platform/deps.ts';
import type { Feed } from '../../../platform/live/feed.ts';
import type { Hub } from '../../../platform/live/hub.ts';
import { idsOf } from '../../../rules/lists.ts';
import { readStorefront, type Storefront } from './storefront.ts';

function variantsOf({ items }: Storefront): Map<string, Variant> {
  return new Map(items.flatMap(({ variants }) => variants.map((v) => [v.id, v] as const)));
}

/** All that a page shows and a variant's push does not carry. */
function outlineOf({ categories, items }: Storefront): string {
  const outline = (item: Item): unknown => ({
    ...item,
    price: null,
    stock: null,
    held: null,
    saleDetails: null,
    variants: idsOf(item.variants),
  });
  return JSON.stringify([categories, items.map(outline)]);
}

/** Includes a variant that changed and changed back, since a page may have loaded in between. */
function pushesBetween(before: Storefront, after: Storefront, touched: Set<string>): StockPush[] {
  const was = variantsOf(before);
  const is = variantsOf(after);
  const changed = [...is.values()].filter(
    (variant) =>
      touched.has(variant.id) || JSON.stringify(variant) !== JSON.stringify(was.get(variant.id)),
  );
  return [
    ...changed.map((variant) => ({ type: 'upsert', variant }) as const),
    ...[...was.keys()].filter((id) => !is.has(id)).map((id) => ({ type: 'delete', id }) as const),
  ];
}

function pushesOf({ byId, bySlug }: Storefront, touched: Set<string>): StockPush[] {
  return [...touched].flatMap((id) => {
    const { variants = [], run } = bySlug.get(byId.get(id)?.slug ?? '') ?? {};
    // The variants of a run share its cap.
    return variants
      .filter((variant) => variant.id === id || run)
      .map((variant) => ({ type: 'upsert', variant }));
  });
}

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
    const before = shown;
    const lostTrack = missedSome;
    missedSome = changed = false;
    shown = await readStorefront(deps);
    if (before && hub.hasSubscribers('stock')) {
      const isRebuilt = before.items !== shown.items;
      const pushes = isRebuilt ? pushesBetween(before, shown, ids) : pushesOf(shown, ids);
      const tooMany = pushes.length > MAX_PUSHES;
      if (!tooMany) await hub.publish(pushes.map((push) => ({ topic: 'stock', ...push })));
      if (tooMany || lostTrack || (isRebuilt && outlineOf(before) !== outlineOf(shown))) {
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
