import { Router } from 'express';
import { about } from '../../../db/schema/content.ts';
import { type About, aboutRequest } from '../../contract/about.ts';
import type { Deps } from '../../platform/deps.ts';
import { parse } from '../../platform/errors.ts';

const NEVER_SAVED: About = { text: "That doesn't exist for some reason.", person: 'Who knows' };

function present({ text, person }: About): About {
  return { text: text || 'No text has been included yet', person };
}

async function readAbout({ db }: Deps): Promise<About> {
  const [row] = await db.select().from(about);
  return row ? present(row) : NEVER_SAVED;
}

async function saveAbout({ db }: Deps, content: About): Promise<About> {
  await db.insert(about).values(content).onConflictDoUpdate({ target: about.id, set: content });
  return present(content);
}

export function aboutRoutes(deps: Deps): Router {
  return Router().get('/api/about', async (_req, res) => {
    res.json(await readAbout(deps));
  });
}

export function aboutAdminRoutes(deps: Deps): Router {
  return Router().put('/api/admin/about', async (req, res) => {
    res.json(await saveAbout(deps, parse(aboutRequest, req.body)));
  });
}
