import { readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import type { RequestHandler, Response } from 'express';
import { packageRoot } from '../../db/package-root.ts';
import { type PreparedReply, prepareReply } from '../platform/prepared-reply.ts';

export const CLIENT_DIR = path.join(packageRoot, 'dist/client');

/** Every page is made from it, but it is no page itself. */
export const TEMPLATE = '/index.html';

async function listFiles(): Promise<Set<string>> {
  const names = await readdir(CLIENT_DIR, { recursive: true });
  const urls = names.map((name) => `/${name.replaceAll(path.sep, '/')}`);
  return new Set(urls.filter((url) => url !== TEMPLATE));
}

async function prepareFile(url: string, urls: Set<string>, res: Response): Promise<PreparedReply> {
  const type = String(res.type(path.extname(url)).get('Content-Type'));
  // An asset's name holds a digest of its content.
  const lifetime = url.startsWith('/assets/') ? '31536000, immutable' : '3600';
  const file = path.join(CLIENT_DIR, url);
  return prepareReply(await readFile(file), {
    type,
    cacheControl: `public, max-age=${lifetime}`,
    precompressed: urls.has(`${url}.br`) ? await readFile(`${file}.br`) : undefined,
  });
}

/** Serves the client's build, which is about a megabyte, from memory and compressed. */
export function builtFiles(): RequestHandler {
  let urls: Set<string> | undefined;
  const prepared = new Map<string, PreparedReply>();

  return async (req, res, next) => {
    const { method, path: url } = req;
    const asksForFile = ['GET', 'HEAD'].includes(method) && path.extname(url) !== '';
    if (!asksForFile || !(urls ??= await listFiles()).has(url)) {
      next();
      return;
    }
    const reply = prepared.get(url) ?? (await prepareFile(url, urls, res));
    prepared.set(url, reply);
    if (url.endsWith('.svg')) {
      // Ours animate through an inline style, which the pages' policy forbids.
      res.set('Content-Security-Policy', "default-src 'none'; style-src 'unsafe-inline'");
    }
    await reply.send(req, res);
  };
}
