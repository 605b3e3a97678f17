export { chooseSource, prepareCatalog } from './prepare.ts';
export { syncCatalog, syncCatalogJob } from './sync.ts';
