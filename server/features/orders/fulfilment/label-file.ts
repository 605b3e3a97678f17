import { and, eq, inArray, type SQL } from 'drizzle-orm';
import type { Response } from 'express';
import type { Queryable } from '../../../../db/connection.ts';
import { orders } from '../../../../db/schema/orders.ts';
import type { PackingOrder, ParcelCounts } from '../../../contract/admin-orders.ts';
import type { Package, Settings } from '../../../contract/settings.ts';
import { transact } from '../../../platform/changes.ts';
import { type CsvColumns, sendCsv } from '../../../platform/csv.ts';
import type { Deps } from '../../../platform/deps.ts';
import { badField } from '../../../platform/errors.ts';
import { idsOf } from '../../../rules/lists.ts';
import { readSettings } from '../../settings/index.ts';
import { waitsToShip } from '../lines.ts';
import { lockParcels, type Parcel, readParcels } from './parcels.ts';
import { presentParcels } from './to-ship.ts';

/** Far more than anyone packs, and few enough to hold in memory. */
const MAX_ROWS = 20_000;

type Label = PackingOrder & { parcel: Parcel };

function columns(box: Package): CsvColumns<Label> {
  return {
    'Full Name': ({ buyerName }) => buyerName,
    Email: ({ parcel }) => parcel[0].buyerEmail,
    'Address 1': ({ shipTo }) => shipTo?.street,
    'Address 2': ({ shipTo }) => shipTo?.street2,
    City: ({ shipTo }) => shipTo?.city,
    State: ({ shipTo }) => shipTo?.state,
    Zipcode: ({ shipTo }) => shipTo?.zip,
    Country: ({ shipTo }) => shipTo?.country,
    'Order ID': ({ number }) => number,
    'Override Weight (Ounces)': ({ weight }) => weight,
    'Override Length (Inches)': () => box.length,
    'Override Width (Inches)': () => box.width,
    'Override Height (Inches)': () => box.height,
  };
}

/** Real parcels that wait. A letter needs no label. */
async function readLabels(db: Queryable, settings: Settings, among?: SQL): Promise<Label[]> {
  const parcels = await readParcels(
    db,
    and(waitsToShip(db), eq(orders.mode, 'production'), among),
    MAX_ROWS,
  );
  const presented = await presentParcels(db, settings, parcels);
  return parcels.flatMap((parcel, index) => {
    const one = presented[index];
    return one && !one.byLetter ? { ...one, parcel } : [];
  });
}

export async function countParcels(deps: Deps): Promise<ParcelCounts> {
  const settings = await readSettings(deps);
  const labels = await readLabels(deps.db, settings);
  return Object.fromEntries(
    settings.packages.map(({ id }) => [
      id,
      labels.filter(({ packageType }) => packageType === id).length,
    ]),
  );
}

/** Pirate Ship takes one package for a whole file. No address can change between reading it and marking it. */
export async function sendLabelFile(
  deps: Deps,
  res: Response,
  { packageType, numbers }: { packageType: string; numbers?: number[] },
): Promise<void> {
  const settings = await readSettings(deps);
  const box = settings.packages.find(({ id }) => id === packageType);
  if (!box) {
    throw badField(
      'packageType',
      `packageType must be one of ${idsOf(settings.packages).join(', ')}`,
    );
  }
  const labels = await transact(deps, async (tx) => {
    await lockParcels(tx);
    const all = await readLabels(tx, settings, numbers && inArray(orders.number, numbers));
    const own = all.filter((label) => label.packageType === packageType);
    const ids = own.flatMap(({ parcel }) => idsOf(parcel));
    await tx
      .update(orders)
      .set({ isLabelled: true, isPacking: true })
      .where(inArray(orders.id, ids));
    return own;
  });
  await sendCsv(res, `pirate-ship-${packageType}.csv`, columns(box), labels);
}
