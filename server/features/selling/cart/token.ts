import { createHmac, timingSafeEqual } from 'node:crypto';
import type { RequestHandler } from 'express';
import type { Deps } from '../../../platform/deps.ts';
import { ShopError } from '../../../platform/errors.ts';
import { sharedSecret } from '../../../platform/secrets.ts';

const LIFETIME_MS = 15 * 60_000;
const readKey = sharedSecret('cart token');

async function sign(deps: Deps, expiry: string): Promise<string> {
  return createHmac('sha256', await readKey(deps))
    .update(expiry)
    .digest('hex');
}

export async function issueCartToken(deps: Deps): Promise<string> {
  const expiry = String(Date.now() + LIFETIME_MS);
  return `${expiry}.${await sign(deps, expiry)}`;
}

export function requireCartToken(deps: Deps): RequestHandler {
  return async (req, _res, next) => {
    const authorization = req.get('authorization') ?? '';
    const [, expiry, signature] = /^Bearer (\d+)\.([\da-f]{64})$/i.exec(authorization) ?? [];
    const valid =
      expiry &&
      signature &&
      Number(expiry) > Date.now() &&
      timingSafeEqual(Buffer.from(signature), Buffer.from(await sign(deps, expiry)));
    if (!valid) {
      throw new ShopError(
        'BAD_CART_TOKEN',
        'Send a fresh token from /auth/generateToken as a Bearer',
      );
    }
    next();
  };
}
