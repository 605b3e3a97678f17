import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { promisify } from 'node:util';
import type { ItemsReply } from '../server/contract/catalog.ts';
import { ADDRESS } from '../tests/support/shopper.ts';
import { call, type Server } from './servers.ts';
import { LIST_PATH } from './stocked-shop.ts';

export const CONNECTIONS = 32;

/** Runs for this many seconds, and gives the replies per second. */
export type Load = (seconds: number) => Promise<number>;

/** A generator written in Node would be the slowest part, and make every server look alike. */
async function wrk(seconds: number, ...args: string[]): Promise<number> {
  const options = ['-t1', `-c${CONNECTIONS}`, `-d${seconds}s`, '--timeout', '20s'];
  const { stdout } = await promisify(execFile)('wrk', [...options, ...args]);
  if (/Non-2xx|Socket errors/.test(stdout)) throw new Error(`Some replies were wrong:\n${stdout}`);
  return Number(/Requests\/sec:\s+(\S+)/.exec(stdout)?.[1]);
}

export async function firstProductId(shop: Server): Promise<string> {
  const { items } = JSON.parse(await call(shop.url + LIST_PATH)) as ItemsReply;
  const variant = items[0]?.variants[0];
  if (items.length !== 24 || !variant) throw new Error(`The list has ${items.length} products`);
  return variant.id;
}

export function reads(url: string): Load {
  return (seconds) => wrk(seconds, url);
}

/** The baseline, sending the same bytes as the shop does at this URL. */
export async function bareReads(baseline: Server, shopUrl: string): Promise<Load> {
  const url = `${baseline.url}/reply/${randomUUID()}`;
  await call(url, { method: 'PUT', body: await call(shopUrl) });
  return reads(url);
}

function newBuyers(url: string, fields: object, token = 'none'): Load {
  const script = path.join(import.meta.dirname, 'new-buyers.lua');
  const body = JSON.stringify({ cartId: 'CART_ID', quantity: 1, ...fields });
  const options = ['-s', script, '-H', `Authorization: Bearer ${token}`];
  return (seconds) => wrk(seconds, ...options, url, '--', body, randomUUID().slice(0, 13));
}

export function bareCartAdds(baseline: Server): Load {
  return newBuyers(`${baseline.url}/cart`, { productId: randomUUID() });
}

export async function cartAdds(shop: Server): Promise<Load> {
  const reply = await call(`${shop.url}/api/auth/generateToken`, { method: 'POST' });
  const { token } = JSON.parse(reply) as { token: string };
  return newBuyers(`${shop.url}/api/addToCart`, { productId: await firstProductId(shop) }, token);
}

export async function checkouts(shop: Server): Promise<Load> {
  const fields = { itemId: await firstProductId(shop), shippingAddress: ADDRESS };
  return newBuyers(`${shop.url}/api/square/create-checkout`, fields);
}
