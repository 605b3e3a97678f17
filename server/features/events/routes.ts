import { desc, eq, type SQL } from 'drizzle-orm';
import { events } from '../../../db/schema/events.ts';
import { urgent } from '../../adapters/payments/payments.ts';
import { ProviderError } from '../../adapters/provider-error.ts';
import type { EventReply } from '../../contract/events.ts';
import type { Handlers } from '../../platform/api/handlers.ts';
import { deadline } from '../../platform/deadline.ts';
import type { Deps } from '../../platform/deps.ts';
import { ShopError, squareNotAnswering } from '../../platform/errors.ts';
import { groupBy, idsOf } from '../../rules/lists.ts';
import { pick } from '../../rules/pick.ts';
import { sum } from '../../rules/pricing.ts';
import {
  endEvent,
  expectedOf,
  listTakeable,
  readEventLines,
  refreshEvent,
  startEvent,
} from './changes.ts';
import { settleEvents } from './settle.ts';
import { countTillUnits, soldBetween, sumTill } from './till.ts';

const WAITING_OWNER_MS = 10_000;

/** Newest first. */
async function presentEvents({ db, payments }: Deps, where?: SQL): Promise<EventReply[]> {
  const rows = await db
    .select()
    .from(events)
    .where(where)
    .orderBy(desc(events.startedAt))
    .limit(50);
  const linesOf = groupBy(await readEventLines(db, idsOf(rows)), ({ line }) => line.eventId);
  const presented = [];
  for (const event of rows) {
    const { id, name, startedAt, endedAt } = event;
    const tillUnits = await countTillUnits(db, payments.mode, event);
    const lines = linesOf.get(id) ?? [];
    const items = lines.map(({ line, variant }) => ({
      product: variant.id,
      ...pick(line, ['name', 'price', 'taken']),
      left: line.cameHome ?? expectedOf(line, variant, tillUnits),
      isCountedBySquare: variant.tracked && variant.squareId !== null,
    }));
    presented.push({
      id,
      name,
      startedAt: startedAt.toISOString(),
      endedAt: endedAt?.toISOString() ?? null,
      taken: sum(items.map(({ taken }) => taken)),
      sold: sum(items.map(({ taken, left }) => taken - left)),
      worth: sum(items.map(({ taken, left, price }) => (taken - left) * price)),
      takings: (await sumTill(db, soldBetween(payments.mode, startedAt, endedAt))).net,
      missing: sum(lines.map(({ line }) => line.missing)),
      items,
    });
  }
  return presented;
}

async function presentEvent(deps: Deps, id: string): Promise<EventReply> {
  const [event] = await presentEvents(deps, eq(events.id, id));
  if (!event) throw new ShopError('NOT_FOUND', 'There is no such event');
  return event;
}

export const eventHandlers = {
  'GET /admin/events': async ({ deps }) => ({ events: await presentEvents(deps) }),
  'POST /admin/events': async ({ deps, body }) => presentEvent(deps, await startEvent(deps, body)),
  'GET /admin/events/stock': async ({ deps }) => ({ items: await listTakeable(deps.db) }),
  'GET /admin/events/:id': ({ deps, params }) => presentEvent(deps, params.id),
  'POST /admin/events/:id/refresh': async ({ deps, params }) => {
    if (!(await refreshEvent(deps, params.id)).isFresh) throw squareNotAnswering();
    return presentEvent(deps, params.id);
  },
  'POST /admin/events/:id/end': async ({ deps, params, body }) => {
    await endEvent(deps, params.id, body.items);
    return presentEvent(deps, params.id);
  },
  'POST /admin/events/:id/settle': async ({ deps, params }) => {
    await settleEvents(deps, urgent(deadline(WAITING_OWNER_MS)), params.id).catch(
      (error: unknown) => {
        throw error instanceof ProviderError ? squareNotAnswering() : error;
      },
    );
    return presentEvent(deps, params.id);
  },
} satisfies Partial<Handlers>;
