// The shop's rates beside bare node:http.
import { setTimeout as sleep } from 'node:timers/promises';
import { runSql } from '../tests/support/backends.ts';
import { shopper } from '../tests/support/shopper.ts';
import { bareBroadcasts, shopBroadcasts, SOCKETS } from './broadcast.ts';
import { compare, type Comparison, printHeading, printRow } from './figures.ts';
import * as load from './load.ts';
import type { Place } from './place.ts';
import { BASELINE, type Server, startServer } from './servers.ts';
import { LIST_PATH, stockShop } from './stocked-shop.ts';

const WARM_UP_SECONDS = 2;
const BROADCASTS = 21;
const SALES_A_SECOND = 10;
const IDLE_MS = 30_000;
const BARE_CART =
  'create table bare_cart (cart uuid, product uuid, quantity int, primary key (cart, product))';

function report(measure: string, unit: string, { ours, theirs, ratio }: Comparison): void {
  const show = (figure: number): string => `${Math.round(figure).toLocaleString('en-US')}${unit}`;
  printRow(measure, show(ours), show(theirs), ratio.toFixed(ratio < 0.1 ? 3 : 2));
}

async function timeStart(start: () => Promise<Server>): Promise<number> {
  const server = await start();
  await server.stop();
  return server.startMs;
}

/** While others check out a product of that list, at a steady pace. */
async function listDuringSales(shop: Server): Promise<load.Load> {
  const id = await load.firstProductId(shop);
  let fans = 0;
  return async (seconds) => {
    const sales: Promise<unknown>[] = [];
    const selling = setInterval(() => {
      const fan = shopper(shop, { 'x-forwarded-for': `198.19.0.${fans++ % 250}` });
      sales.push(fan.purchase(id).expect(200).then());
    }, 1000 / SALES_A_SECOND);
    const rate = await load.reads(shop.url + LIST_PATH)(seconds);
    clearInterval(selling);
    await Promise.all(sales);
    return rate;
  };
}

export async function measureRates(place: Place, rounds: number, seconds: number): Promise<void> {
  async function reportRates(measure: string, ours: load.Load, theirs: load.Load): Promise<void> {
    for (const each of [ours, theirs]) await each(WARM_UP_SECONDS);
    report(
      measure,
      '/s',
      await compare(
        rounds,
        () => ours(seconds),
        () => theirs(seconds),
      ),
    );
  }

  await runSql(place.postgresUrl, BARE_CART);
  const startBaseline = (): Promise<Server> =>
    startServer(BASELINE, { DATABASE_URL: place.postgresUrl }, '/reply/none');
  const baseline = await startBaseline();
  place.cleanup.add(baseline.stop);
  const { start } = await stockShop(place, 200);

  printHeading('With 200 products', 'Shop', 'Bare node:http', 'Ratio');
  const starts = await compare(
    rounds,
    () => timeStart(start),
    () => timeStart(startBaseline),
  );
  report('Start to first answer', ' ms', starts);

  const shop = await start();
  for (const [measure, path] of [
    ['List 24 products', LIST_PATH],
    ["A category's HTML", '/shop/stickers'],
  ] as const) {
    const url = shop.url + path;
    await reportRates(measure, load.reads(url), await load.bareReads(baseline, url));
  }
  const bareAdds = load.bareCartAdds(baseline);
  await reportRates('Add to a new cart', await load.cartAdds(shop), bareAdds);
  await reportRates(
    'Checkouts on one product, beside the bare cart',
    await load.checkouts(shop),
    bareAdds,
  );

  await sleep(IDLE_MS);
  const [ours, theirs] = [await shop.residentMib(), await baseline.residentMib()];
  report('Memory 30 s after the load', ' MiB', { ours, theirs, ratio: ours / theirs });
  await shop.stop();

  printHeading('During 10 checkouts a second', 'Selling', 'Quiet', 'Ratio');
  for (const products of [200, 2000]) {
    const selling = await (await stockShop(place, products)).start();
    const measure = `List 24 of ${products} products`;
    await reportRates(measure, await listDuringSales(selling), load.reads(selling.url + LIST_PATH));
    await selling.stop();
  }

  printHeading('Sockets', 'Shop', 'Bare ws', 'Ratio');
  // They all come from one address.
  const unlimited = await (await stockShop(place, 3)).start({ RATE_LIMITS: 'off' });
  const answer = await shopBroadcasts(unlimited, place.cleanup);
  const bareAnswer = await bareBroadcasts(baseline, place.cleanup);
  report(
    `An answer to ${SOCKETS} sockets, p99`,
    ' ms',
    await compare(BROADCASTS, answer, bareAnswer),
  );
}
