import { and, count, eq, gt, inArray, type SQL } from 'drizzle-orm';
import type { Queryable } from '../../../../db/connection.ts';
import { type OrderRow, orders } from '../../../../db/schema/orders.ts';
import {
  MAX_PRINTED_ORDERS,
  type PackingList,
  type ParcelCounts,
} from '../../../contract/admin-orders.ts';
import type { PackageType } from '../../../contract/limits.ts';
import { type CsvColumns, inBatches } from '../../../platform/csv.ts';
import type { Deps } from '../../../platform/deps.ts';
import { PACKAGES } from '../../selling/index.ts';
import { waitsToShip } from '../lines.ts';
import { presentPacking } from '../present-admin.ts';
import { concernsOwner } from '../queries.ts';

/** These orders, or else the oldest of those that wait, leaving out tests from an earlier mode. */
export async function readPackingList(
  { db, payments }: Deps,
  numbers?: number[],
): Promise<PackingList> {
  const waiting = and(waitsToShip(db), concernsOwner(payments.mode));
  const rows = await db
    .select()
    .from(orders)
    .where(numbers ? inArray(orders.number, numbers) : waiting)
    .orderBy(orders.number)
    .limit(MAX_PRINTED_ORDERS + 1);
  return {
    orders: await presentPacking(db, rows.slice(0, MAX_PRINTED_ORDERS)),
    more: rows.length > MAX_PRINTED_ORDERS,
  };
}

export const PIRATE_SHIP_COLUMNS: CsvColumns<OrderRow> = {
  'Full Name': ({ buyerName }) => buyerName,
  Email: ({ buyerEmail }) => buyerEmail,
  'Address 1': ({ shipTo }) => shipTo?.street,
  'Address 2': ({ shipTo }) => shipTo?.street2,
  City: ({ shipTo }) => shipTo?.city,
  State: ({ shipTo }) => shipTo?.state,
  Zipcode: ({ shipTo }) => shipTo?.zip,
  Country: ({ shipTo }) => shipTo?.country,
  'Order ID': ({ number }) => number,
  'Override Weight (Ounces)': ({ weight }) => weight,
  'Override Length (Inches)': ({ packageType }) => PACKAGES[packageType].length,
  'Override Width (Inches)': ({ packageType }) => PACKAGES[packageType].width,
  'Override Height (Inches)': ({ packageType }) => PACKAGES[packageType].height,
};

function needsLabel(db: Queryable): SQL | undefined {
  return and(waitsToShip(db), eq(orders.mode, 'production'), eq(orders.byLetter, false));
}

/** Pirate Ship takes one package type for a whole file. */
export function readParcels(db: Queryable, packageType: PackageType): AsyncIterable<OrderRow> {
  return inBatches<OrderRow>((last, limit) =>
    db
      .select()
      .from(orders)
      .where(
        and(
          needsLabel(db),
          eq(orders.packageType, packageType),
          last && gt(orders.number, last.number),
        ),
      )
      .orderBy(orders.number)
      .limit(limit),
  );
}

export async function countParcels(db: Queryable): Promise<ParcelCounts> {
  const rows = await db
    .select({ packageType: orders.packageType, parcels: count() })
    .from(orders)
    .where(needsLabel(db))
    .groupBy(orders.packageType);
  const counts: ParcelCounts = { mailer: 0, box: 0, tube: 0 };
  for (const { packageType, parcels } of rows) counts[packageType] = parcels;
  return counts;
}
