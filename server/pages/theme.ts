import { readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import type { Look } from '../contract/settings.ts';
import { readSite } from '../features/content/index.ts';
import type { Handlers } from '../platform/api/handlers.ts';
import { accentVariables } from './accent.ts';
import { CLIENT_DIR } from './built-files.ts';

const ASSETS = path.join(CLIENT_DIR, 'assets');

async function readBuilt(name: Look['theme']): Promise<string> {
  const file = (await readdir(ASSETS)).find(
    (one) => one.startsWith(`${name}-`) && one.endsWith('.css'),
  );
  return readFile(path.join(ASSETS, file ?? `${name}.css`), 'utf8');
}

const built: Partial<Record<Look['theme'], Promise<string>>> = {};

export interface Theme {
  /** The theme's file, then her colours. */
  css: string;
  fonts: string[];
  surface: string;
  backdrop: string;
}

export async function themeOf({ theme, accent, backdrop }: Look): Promise<Theme> {
  const css = await (built[theme] ??= readBuilt(theme));
  const variable = (name: string): string =>
    new RegExp(`--${name}: ?([^;}]+)`).exec(css)?.[1] ?? '';
  const own = {
    ...(accent && accentVariables(accent, ['page', 'surface', 'raised'].map(variable))),
    ...(backdrop && { '--backdrop': backdrop }),
  };
  const declarations = Object.entries(own).map((pair) => pair.join(':'));
  return {
    css: `${css}:root{${declarations.join(';')}}`,
    fonts: [...new Set(css.match(/\/assets\/[\w-]+\.woff2/g))],
    surface: variable('surface'),
    backdrop: backdrop ?? variable('backdrop'),
  };
}

export const themeHandlers = {
  // Pages carry it inline. This is for one that is open while the look changes.
  'GET /theme.css': async ({ deps, res }) => {
    const { css } = await themeOf(await readSite(deps));
    res.type('css').set('Cache-Control', 'no-cache').send(css);
  },
} satisfies Partial<Handlers>;
