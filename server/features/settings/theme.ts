import { readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { packageRoot } from '../../../db/package-root.ts';
import type { Look } from '../../contract/settings.ts';
import { accentVariables } from './accent.ts';

const ASSETS = path.join(packageRoot, 'dist/client/assets');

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
  /** The value of a variable, such as `surface`, with her colours in place. */
  variable: (name: string) => string;
}

export async function themeOf({ theme, accent, backdrop }: Look): Promise<Theme> {
  const css = await (built[theme] ??= readBuilt(theme));
  const variable = (name: string): string =>
    new RegExp(`--${name}: ?([^;}]+)`).exec(css)?.[1] ?? '';
  const own: Partial<Record<string, string>> = {
    ...(accent && accentVariables(accent, ['page', 'surface', 'raised'].map(variable))),
    ...(backdrop && { '--backdrop': backdrop }),
  };
  const declarations = Object.entries(own).map((pair) => pair.join(':'));
  return {
    css: `${css}:root{${declarations.join(';')}}`,
    fonts: [...new Set(css.match(/\/assets\/[\w-]+\.woff2/g))],
    variable: (name) => own[`--${name}`] ?? variable(name),
  };
}
