import { readSite } from '../features/content/index.ts';
import { themeOf } from '../features/settings/index.ts';
import type { Handlers } from '../platform/api/handlers.ts';

export const themeHandlers = {
  // Pages carry it inline. This is for one that is open while the look changes.
  'GET /theme.css': async ({ deps, res }) => {
    const { css } = await themeOf(await readSite(deps));
    res.type('css').set('Cache-Control', 'no-cache').send(css);
  },
} satisfies Partial<Handlers>;
