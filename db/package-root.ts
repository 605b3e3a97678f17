import { createRequire } from 'node:module';
import path from 'node:path';

/** The same folder whether this file runs from its source or from `dist`. */
export const packageRoot = path.dirname(
  createRequire(import.meta.url).resolve('dungeon-shop/package.json'),
);

export function readVersion(): string {
  return (createRequire(import.meta.url)('dungeon-shop/package.json') as { version: string })
    .version;
}
