import { about } from '../../../db/schema/content.ts';
import type { About } from '../../contract/about.ts';
import type { Handlers } from '../../platform/api/handlers.ts';

const NEVER_SAVED: About = { text: "That doesn't exist for some reason.", person: 'Who knows' };

function present({ text, person }: About): About {
  return { text: text || 'No text has been included yet', person };
}

export const aboutHandlers = {
  'GET /about': async ({ deps }) => {
    const [row] = await deps.db.select().from(about);
    return row ? present(row) : NEVER_SAVED;
  },
  'PUT /admin/about': async ({ deps, body }) => {
    await deps.db.insert(about).values(body).onConflictDoUpdate({ target: about.id, set: body });
    return present(body);
  },
} satisfies Partial<Handlers>;
