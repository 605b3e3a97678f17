export { chooseSource, prepareCatalog, syncCatalog, syncCatalogJob } from './sync.ts';
