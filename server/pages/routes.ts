import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { Router } from 'express';
import type { FirstData } from '../contract/site.ts';
import { readStorefront } from '../features/catalog/index.ts';
import { readPublicGallery } from '../features/content/index.ts';
import { readSite } from '../features/settings/index.ts';
import type { Deps } from '../platform/deps.ts';
import { prepareReply } from '../platform/prepared-reply.ts';
import { keptReplies } from '../platform/reply-cache.ts';
import { builtFiles, CLIENT_DIR, TEMPLATE } from './built-files.ts';
import { crawlerRoutes } from './crawler-routes.ts';
import { headTags } from './head.ts';
import { scriptJson } from './html.ts';
import type { Page } from './page.ts';
import { preloadTags } from './preloads.ts';
import { previewRoutes } from './previews/routes.ts';
import { describePath } from './table.ts';

/** Any path but the API's and the build's own. */
const PAGE_PATH = /^\/(?!(?:api|assets)(?:\/|$))/;

const NOT_FOUND: Page = { title: "Doesn't exist" };

export function pageRoutes(deps: Deps): Router {
  const { publicUrl } = deps.config;
  let template: string | undefined;

  const sendPage = keptReplies(
    deps,
    [readSite, readStorefront, readPublicGallery],
    async (req, [site, storefront, gallery]) => {
      template ??= await readFile(path.join(CLIENT_DIR, TEMPLATE), 'utf8');
      const page = describePath(req.path, { publicUrl, site, storefront, gallery });
      const data: FirstData = { site, ...page?.data };
      const tags = [...(await headTags(deps, site, page ?? NOT_FOUND)), ...preloadTags(data)];
      const script = `<script id="first-data" type="application/json">${scriptJson(data)}</script>`;
      // Through functions, or `$&` in a title would be a pattern.
      const html = template
        .replace('<!--data-->', () => script)
        .replace('<!--head-->', () => tags.join('\n    '));
      return prepareReply(html, { type: 'text/html; charset=utf-8', status: page ? 200 : 404 });
    },
  );

  return Router()
    .use(builtFiles(), previewRoutes(deps), crawlerRoutes(deps))
    .get(PAGE_PATH, sendPage);
}
