// Reads a list from another mailing tool: a sheet with a column of addresses, with or without headings.
import { and, isNull, type SQL, sql } from 'drizzle-orm';
import { inTransaction } from '../../../db/connection.ts';
import { fans, subscriptions } from '../../../db/schema/fans.ts';
import type { FanImport } from '../../contract/fans.ts';
import { email } from '../../contract/orders.ts';
import type { Deps } from '../../platform/deps.ts';
import { oneLine } from '../../platform/html.ts';
import { badFile, checkWidths, headingKey, isBlank } from '../../platform/sheets/grid.ts';
import { readGrid } from '../../platform/sheets/read.ts';
import { unsubscribe } from './subscribe.ts';

const EMAIL_HEADINGS = ['email', 'emailaddress', 'subscriber', 'subscriberemail', 'customeremail'];
const STATUS_HEADINGS = [
  'status',
  'state',
  'subscribed',
  'subscriberstatus',
  'acceptsmarketing',
  'acceptsemailmarketing',
];
const AGREED = /^(subscribed|active|confirmed|yes|y|true|1)$/i;
const LEFT = /^(unsubscribed|cleaned|bounced|complained|cancell?ed)$/i;

/** Without the apostrophe that an export puts before a formula, or a name around it. */
function readAddress(cell = ''): string | undefined {
  const bare = cell
    .replace(/\p{Cf}/gu, '')
    .trim()
    .replace(/^'(?=[=+@-])|^mailto:|^[^<@]*<|>$/gi, '');
  return email.safeParse(bare.toLowerCase()).data;
}

const columnOf = (cells: string[], headings: string[]): number =>
  cells.findIndex((cell) => headings.includes(headingKey(cell)));
const hasHeadings = (cells: string[]): boolean => columnOf(cells, EMAIL_HEADINGS) >= 0;
const hasAddress = (cells: string[]): boolean => cells.some((cell) => readAddress(cell));

interface FanList {
  agreed: Set<string>;
  left: Set<string>;
  problems: FanImport['problems'];
}

async function readList(content: Buffer): Promise<FanList> {
  const lines =
    ((await readGrid(content, hasHeadings)) ?? (await readGrid(content, hasAddress)))?.lines ?? [];
  const header = lines.find(({ cells }) => hasHeadings(cells));
  const body = lines.filter(
    ({ number, cells }) => number > (header?.number ?? 0) && !hasHeadings(cells),
  );
  // Another column could be the one that says who has unsubscribed.
  if (body.length === 0 || (!header && body.some(({ cells }) => !isBlank(cells.slice(1))))) {
    throw badFile(
      'This file needs addresses under the heading "Email", or nothing but addresses, one to a line.',
    );
  }
  if (header) checkWidths(header, body);
  const [emails, statuses] = header
    ? [columnOf(header.cells, EMAIL_HEADINGS), columnOf(header.cells, STATUS_HEADINGS)]
    : [0, -1];

  const list: FanList = { agreed: new Set(), left: new Set(), problems: [] };
  for (const { number: row, cells } of body) {
    const address = readAddress(cells[emails]);
    const status = statuses < 0 ? 'subscribed' : (cells[statuses]?.trim() ?? '');
    if (!address) {
      list.problems.push({
        row,
        message: `"${oneLine(cells[emails] ?? '', 60)}" is not an email address.`,
      });
    } else if (LEFT.test(status)) {
      list.left.add(address);
    } else if (AGREED.test(status)) {
      list.agreed.add(address);
    } else {
      list.problems.push({
        row,
        message: `Its status is "${oneLine(status, 40)}", which is not "subscribed".`,
      });
    }
  }
  return list;
}

/** Mails nobody. Whoever has unsubscribed, here or in the file, stays so. */
export async function importFans({ db }: Deps, content: Buffer): Promise<FanImport> {
  const { agreed, left, problems } = await readList(content);
  const all = [...new Set([...agreed, ...left])];
  const isAmong = (addresses: Iterable<string>): SQL =>
    sql`${fans.email} = any(${sql.param([...addresses])})`;
  return inTransaction(db, async (tx) => {
    await tx.execute(
      sql`insert into ${fans} (email) select unnest(${sql.param(all)}::text[]) on conflict do nothing`,
    );
    await unsubscribe(tx, isAmong(left));
    const isWilling = and(isAmong(agreed), isNull(fans.leftAt));
    const confirmed = await tx
      .update(fans)
      .set({ confirmedAt: sql`coalesce(${fans.confirmedAt}, now())` })
      .where(isWilling);
    const willing = confirmed.rowCount ?? 0;
    const { rowCount } = await tx.execute(sql`
      insert into ${subscriptions} (fan_id, is_confirmed) select id, true from ${fans} where ${isWilling}
      on conflict (fan_id, product_id) do update set is_confirmed = true where not subscriptions.is_confirmed`);
    const added = rowCount ?? 0;
    return { added, known: willing - added, unsubscribed: all.length - willing, problems };
  });
}
