import type { FanRow, NewsletterRow } from '../../../db/schema/fans.ts';
import type { Item } from '../../contract/catalog.ts';
import type { Deps } from '../../platform/deps.ts';
import { formatDay } from '../../rules/days.ts';
import { formatCents, toCents } from '../../rules/money.ts';
import { itemPath } from '../../rules/paths.ts';
import { readStorefront } from '../catalog/index.ts';
import type { Card, Email } from '../mail/index.ts';
import { plainTextOf, readSettings, renderMarkdown } from '../settings/index.ts';

function toCard(item: Item, timeZone: string): Card {
  const prices = item.variants.map(
    ({ price, saleDetails }) => saleDetails.salePrice ?? toCents(price),
  );
  const price = `${new Set(prices).size > 1 ? 'from ' : ''}${formatCents(Math.min(...prices))}`;
  const drop =
    item.releaseAt &&
    new Date(item.releaseAt).toLocaleString('en-US', {
      timeZone,
      month: 'long',
      day: 'numeric',
      hour: 'numeric',
      minute: '2-digit',
      timeZoneName: 'short',
    });
  const preOrder = item.run?.shipsBy && `a pre-order that ships by ${formatDay(item.run.shipsBy)}`;
  return {
    name: item.name,
    detail: [price, drop && `on sale ${drop}`, preOrder].filter(Boolean).join(', '),
    path: itemPath(item),
    pictureUrl: item.mature
      ? undefined
      : item.images.find(({ url }) => url.startsWith('/media/'))?.url,
  };
}

/** As they are at this moment. One that visitors cannot see is left out. */
async function cardsOf(deps: Deps, productIds: string[]): Promise<Card[]> {
  const { items, places } = await readStorefront(deps);
  const { timeZone } = await readSettings(deps);
  return productIds
    .flatMap((id) => items[places.get(id) ?? -1] ?? [])
    .map((item) => toCard(item, timeZone));
}

/** A null address is the owner's. */
type Reader = Pick<FanRow, 'leaveToken'> & { email: string | null };

export async function writeAlert(deps: Deps, fan: Reader, productIds: string[]): Promise<Email> {
  const cards = await cardsOf(deps, productIds);
  const [first, ...others] = cards;
  return {
    about: 'product alert',
    to: fan.email,
    subject:
      others.length > 0
        ? `${cards.length} things you asked about can be bought now`
        : `${first?.name ?? 'It'} can be bought now`,
    paragraphs: [
      'You asked to be told, so here is the one mail about it. Nothing is set aside for you.',
    ],
    cards,
    optOut: {
      why: 'This advertisement came because you asked about a product.',
      token: fan.leaveToken,
    },
  };
}

export async function writeNews(
  deps: Deps,
  fan: Reader,
  { id, subject, body, productIds }: NewsletterRow,
): Promise<Email> {
  const html = renderMarkdown(body);
  const withAddresses = html.replace(
    /<a href="([^"]*)">(?!http)(.*?)<\/a>/g,
    (_link, url: string, label: string) =>
      `${label} (${url.startsWith('/') ? deps.config.publicUrl : ''}${url})`,
  );
  return {
    about: `newsletter ${id}`,
    to: fan.email,
    subject,
    paragraphs: [
      plainTextOf(body, withAddresses.replaceAll('<li>', '- ').replaceAll('</p>', '\n')),
    ],
    html,
    cards: await cardsOf(deps, productIds),
    optOut: {
      why: 'This advertisement came because you signed up for news.',
      token: fan.leaveToken,
    },
  };
}
