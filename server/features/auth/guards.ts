import { type IncomingMessage, ServerResponse } from 'node:http';
import type { Request, RequestHandler, Response } from 'express';
import type { Deps } from '../../platform/deps.ts';
import { ShopError } from '../../platform/errors.ts';
import { withSession } from './sessions.ts';

/** After `withSession`. */
export function isOwner(req: Request): boolean {
  return req.session.passport?.user !== undefined;
}

export function ownerOnly(deps: Deps): RequestHandler[] {
  const refuseVisitors: RequestHandler = (req, _res, next) => {
    if (!isOwner(req)) throw new ShopError('NOT_SIGNED_IN', "You ain't supposed to be here...");
    next();
  };
  return [withSession(deps), refuseVisitors];
}

/** For a WebSocket's handshake, which Express never sees. Null unless it is the owner's. */
export async function findOwnerSessionId(
  deps: Deps,
  handshake: IncomingMessage,
): Promise<string | null> {
  const req = handshake as Request;
  const unsent = new ServerResponse(req) as Response;
  const failure = await new Promise<unknown>((resolve) => {
    Promise.resolve(withSession(deps)(req, unsent, resolve)).catch(resolve);
  });
  if (failure instanceof Error) throw failure;
  return isOwner(req) ? req.sessionID : null;
}
