// The spreadsheets that she keeps, and imports again for each change.
import { stringify } from 'csv-stringify/sync';
import { cellsOf } from '../../support/imports.ts';
import { move, type Turn } from '../move.ts';
import { countShelf, runOf, tableOf } from '../world.ts';

/** Its headings, and then its rows. */
export type Sheet = [string[], ...string[][]];

const LISTED = ['sticker', 'poster'] as const;

async function begin({ call }: Turn, kind: 'exported' | 'own'): Promise<Sheet> {
  if (kind === 'exported') return cellsOf(await call('GET /admin/import/products.csv')) as Sheet;
  return [['name', 'stock', 'description'], ...LISTED.map((good) => [good, '', ''])];
}

export const importSheet = move({
  weight: 3,
  targets: () => Array.of<'exported' | 'own'>('exported', 'own'),
  async play(turn, kind) {
    const { world, id, call, pick, say } = turn;
    say(`The owner imports her ${kind} sheet${world.sheets[kind] ? ' again' : ''}`);
    const sheet = (world.sheets[kind] ??= await begin(turn, kind));
    const [headings] = sheet;
    const good = pick(LISTED);
    const row = sheet.find(([name]) => name === good)!;
    row[headings.indexOf('description')] = `Edit ${id}`;

    const column = headings.indexOf('stock');
    const isAllAtHome = !runOf(world, good) && !tableOf(world, good);
    if (isAllAtHome && (!row[column] || pick([false, false, true]))) {
      // Always higher, since a count that is put back to the exported one has a rule of its own.
      const count = Math.max(0, Number(row[column] || world.stock[good].shelf) + 2);
      row[column] = String(count);
      say(`She has changed its count of ${good}s to ${count}`);
      // A sheet shows an oversold count as 0, so that 0 is no change, and the debt stays.
      if (count > 0 || world.stock[good].shelf > 0) countShelf(world, good, count);
    }
    const body = new FormData();
    body.set('file', new Blob([stringify(sheet)]), 'products.csv');
    await call('POST /admin/import', body);
  },
});
