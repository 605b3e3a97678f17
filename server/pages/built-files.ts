import path from 'node:path';
import { Router } from 'express';
import staticFiles from 'express-static-gzip';
import { packageRoot } from '../../db/package-root.ts';

export const CLIENT_DIR = path.join(packageRoot, 'dist/client');

/** Not index.html: every page is made from it, but it is no page itself. */
const FILE_PATH = /^[\w./-]+\.(?!html$)\w+$/i;

/** Serves the client's build, in the compressed copies that the build makes. */
export function builtFiles(): Router {
  const files = staticFiles(CLIENT_DIR, {
    enableBrotli: true,
    orderPreference: ['br'],
    serveStatic: {
      acceptRanges: false,
      setHeaders(res, file) {
        // An asset's name holds a digest of its content.
        const isAsset = file.startsWith(path.join(CLIENT_DIR, 'assets'));
        res.setHeader('Cache-Control', `public, max-age=${isAsset ? '31536000, immutable' : 3600}`);
        if (!/\.svg(\.br|\.gz)?$/.test(file)) return;
        // Ours animate through an inline style, which the pages' policy forbids.
        res.setHeader('Content-Security-Policy', "default-src 'none'; style-src 'unsafe-inline'");
      },
    },
  });
  return Router().get(FILE_PATH, files);
}
