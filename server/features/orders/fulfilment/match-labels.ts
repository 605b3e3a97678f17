import { and, eq, not, sql } from 'drizzle-orm';
import { type OrderRow, orders, shipments } from '../../../../db/schema/orders.ts';
import type { LabelPreview } from '../../../contract/shipments.ts';
import type { Deps } from '../../../platform/deps.ts';
import { groupBy } from '../../../rules/lists.ts';
import { findTrackingFault, foldName } from '../../../rules/shipping.ts';
import { readSettings } from '../../settings/index.ts';
import { waitsToShip } from '../lines.ts';
import { concernsOwner } from '../queries.ts';
import type { LabelRow } from './label-export.ts';
import { parcelKey } from './parcels.ts';

type Match = LabelPreview['matches'][number];
type Problem = LabelPreview['problems'][number];

/** A paid order that has not left. One that is held cannot ship, but a label may still be meant for it. */
interface Candidate {
  order: OrderRow;
  /** That of its parcel's oldest order. */
  number: number;
  day: string;
  waits: boolean;
}

async function readCandidates(deps: Deps): Promise<Candidate[]> {
  const { db, payments } = deps;
  const days = new Intl.DateTimeFormat('en-CA', { timeZone: (await readSettings(deps)).timeZone });
  const rows = await db
    .select({ order: orders, waits: waitsToShip(db) })
    .from(orders)
    .where(and(eq(orders.status, 'paid'), concernsOwner(payments.mode)))
    .orderBy(not(waitsToShip(db)), orders.number);
  return [...groupBy(rows, ({ order }) => parcelKey(order)).values()].flatMap((parcel) =>
    parcel.map((row) => ({
      ...row,
      number: parcel[0].order.number,
      day: days.format(row.order.createdAt),
    })),
  );
}

/** Gives a function that finds a label's orders: by its number, or else its email, or else its name. */
function finder(
  all: Candidate[],
): (label: LabelRow) => { found: Candidate[]; matchedBy: Match['matchedBy'] } {
  const byNumber = groupBy(all, ({ order }) => String(order.number));
  const byEmail = groupBy(all, ({ order }) => order.buyerEmail?.toLowerCase() ?? '');
  const byName = groupBy(all, ({ order }) => foldName(order.buyerName));
  return ({ number, email, name }) => {
    if (number) return { found: byNumber.get(number) ?? [], matchedBy: 'number' };
    const named: Candidate[] = (foldName(name) && byName.get(foldName(name))) || [];
    const mailed = (email && byEmail.get(email)) || [];
    if (mailed.length === 0) return { found: named, matchedBy: 'name' };
    // One buyer may be sending gifts to several people.
    const both = mailed.filter((candidate) => named.includes(candidate));
    return { found: both.length > 0 ? both : mailed, matchedBy: 'email' };
  };
}

function problem(
  { row, name, email }: LabelRow,
  message: string,
  more: Partial<Problem> = {},
): Problem {
  return { row, recipient: name || email, message, isSkipped: false, candidates: [], ...more };
}

function judge(
  label: LabelRow,
  { found, matchedBy }: ReturnType<ReturnType<typeof finder>>,
  firstDay: string,
): Match | Problem {
  const { row, trackingNumber, day } = label;
  const timely = found.filter((candidate) => !day || candidate.day <= day);
  if (day && timely.length === 0 && (found.length > 0 || day < firstDay)) {
    return problem(label, `The label is from ${day}, before the order.`, { isSkipped: true });
  }
  const candidates = [...new Set(timely.filter(({ waits }) => waits).map(({ number }) => number))];
  const ask = (message: string): Problem => problem(label, message, { trackingNumber, candidates });
  const numbers = [...new Set(timely.map(({ number }) => `#${number}`))];
  const [number] = candidates;
  if (numbers.length === 0) {
    return ask(
      label.number
        ? `Order ${label.number} is not waiting to be shipped.`
        : 'No waiting order has this name or email.',
    );
  }
  if (numbers.length > 1) return ask(`It could be for ${numbers.join(' or ')}.`);
  if (!number) return problem(label, `Order ${numbers.join()} is on hold.`);
  if (day === null && matchedBy !== 'number') {
    return ask('Its date cannot be read, so it may be an old label.');
  }
  return { row, recipient: label.name || label.email, number, trackingNumber, matchedBy };
}

/** Changes nothing, and never chooses between two orders, or between two labels for one. */
export async function matchLabels(deps: Deps, labels: LabelRow[]): Promise<LabelPreview> {
  const all = await readCandidates(deps);
  const find = finder(all);
  const firstDay = all.map(({ day }) => day).sort()[0] ?? '9';
  const used = await deps.db
    .select({ trackingNumber: shipments.trackingNumber, number: orders.number })
    .from(shipments)
    .innerJoin(orders, eq(orders.id, shipments.orderId))
    .where(
      sql`${shipments.trackingNumber} = any(${sql.param(labels.map((label) => label.trackingNumber))})`,
    );
  const skipped = new Map(
    used.map((one) => [
      one.trackingNumber,
      `Order #${one.number} already has this tracking number.`,
    ]),
  );
  // A label and its refund can be two rows.
  for (const { isVoided, trackingNumber } of labels) {
    if (isVoided && trackingNumber) skipped.set(trackingNumber, 'This label was voided.');
  }

  const verdicts = labels.map((label) => {
    const { trackingNumber, row } = label;
    const why = label.isVoided ? 'This label was voided.' : skipped.get(trackingNumber);
    if (why) return problem(label, why, { isSkipped: true });
    const fault = trackingNumber
      ? findTrackingFault(trackingNumber)
      : 'This row has no tracking number';
    if (fault) return problem(label, `${fault}.`);
    const verdict = judge(label, find(label), firstDay);
    skipped.set(trackingNumber, `Row ${row} has the same tracking number.`);
    return verdict;
  });

  const reply: LabelPreview = { matches: [], problems: verdicts.filter((one) => 'message' in one) };
  for (const rivals of groupBy(
    verdicts.filter((one) => 'matchedBy' in one),
    ({ number }) => String(number),
  ).values()) {
    if (rivals.length === 1) {
      reply.matches.push(...rivals);
    } else {
      for (const { row, recipient, number, trackingNumber } of rivals) {
        const message = `The file has ${rivals.length} labels for order #${number}.`;
        reply.problems.push({
          row,
          recipient,
          message,
          isSkipped: false,
          trackingNumber,
          candidates: [number],
        });
      }
    }
  }
  reply.problems.sort((a, b) => a.row - b.row);
  return reply;
}
