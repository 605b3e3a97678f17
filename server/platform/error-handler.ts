import type { ErrorRequestHandler } from 'express';
import { isConnectionError } from '../../db/connection.ts';
import { ProviderError } from '../adapters/provider-error.ts';
import { StorageError } from '../adapters/storage/storage.ts';
import { ERROR_STATUS, type ErrorReply } from '../contract/errors.ts';
import { BODY_TOO_LARGE } from './bodies.ts';
import type { Deps } from './deps.ts';
import { DISK_FULL, isDueToFullDisk } from './disk.ts';
import { ShopError } from './errors.ts';

const SERVER_TROUBLE = 'Issue with server. Contact us.';

/** Express and its body parser mark a fault of the request with a 4xx status. */
function explainHttpError(error: unknown): ShopError | null {
  if (!(error instanceof Error) || !('status' in error) || Number(error.status) >= 500) return null;
  if (error.status === 404) return new ShopError('NOT_FOUND', "Doesn't exist");
  if (error.status === 413) return new ShopError('TOO_LARGE', BODY_TOO_LARGE);
  if (error instanceof SyntaxError) {
    return new ShopError('BAD_INPUT', 'The request body is not a valid JSON object');
  }
  return new ShopError('BAD_INPUT', `The request could not be read: ${error.message}`);
}

function explain(error: unknown): ShopError {
  if (error instanceof ShopError) return error;
  if (error instanceof ProviderError) return new ShopError('PAYMENTS_UNAVAILABLE', SERVER_TROUBLE);
  if (error instanceof StorageError || isConnectionError(error)) {
    return new ShopError('UNAVAILABLE', SERVER_TROUBLE);
  }
  return explainHttpError(error) ?? new ShopError('INTERNAL', SERVER_TROUBLE);
}

export function errorHandler({ log, config }: Deps): ErrorRequestHandler {
  return async (error: unknown, req, res, _next) => {
    const usual = explain(error);
    const mayBeDisk = usual.code === 'INTERNAL' || usual.code === 'UNAVAILABLE';
    const isDiskFull = mayBeDisk && (await isDueToFullDisk(config, error));
    const { code, message, details } = isDiskFull ? new ShopError('DISK_FULL', DISK_FULL) : usual;
    const status = ERROR_STATUS[code];
    if (status >= 500 && code !== 'LINK_PENDING') {
      // The route's pattern, since the path itself may hold an order's token.
      const route = (req.route as { path?: unknown } | undefined)?.path;
      const level = code === 'INTERNAL' ? 'error' : 'warn';
      log[level]({ err: error, method: req.method, route }, 'Request failed');
    }
    if (details.retryAfter) res.set('Retry-After', String(details.retryAfter));
    if (res.headersSent) res.destroy();
    else res.status(status).json({ error: message, code, ...details } satisfies ErrorReply);
  };
}
