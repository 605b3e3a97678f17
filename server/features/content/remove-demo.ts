import type { Handlers } from '../../platform/api/handlers.ts';
import { changeCatalog, removeDemoCatalog } from '../catalog/index.ts';
import { saveSettings } from '../settings/index.ts';
import { changeGallery } from './gallery/changes.ts';
import { removeDemoGallery } from './gallery/demo.ts';

export const demoHandlers = {
  'DELETE /admin/demo': async ({ deps }) => {
    const pieces = await changeGallery(deps, (tx) => removeDemoGallery(tx, deps));
    const products = await changeCatalog(deps, async (tx) => {
      await saveSettings(tx, { isDemoRemoved: true });
      return removeDemoCatalog(tx);
    });
    return { kept: [...products, ...pieces] };
  },
} satisfies Partial<Handlers>;
