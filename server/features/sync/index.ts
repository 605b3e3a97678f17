export { recountStock } from './counts.ts';
export { chooseSource, prepareCatalog, syncCatalogJob } from './schedule.ts';
export { syncEverything } from './sync.ts';
