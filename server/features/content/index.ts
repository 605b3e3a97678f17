export { aboutHandlers } from './about.ts';
export { faqFeed, faqHandlers } from './faq/changes.ts';
export { prepareGallery } from './gallery/demo.ts';
export {
  listArtworks,
  type PublicGallery,
  readPublicGallery,
  showcaseOf,
} from './gallery/public-gallery.ts';
export { galleryHandlers } from './gallery/routes.ts';
export { reportHandlers } from './reports/reports.ts';
export { sweepScreenshotsJob } from './reports/screenshots.ts';
export { searchHandlers } from './search.ts';
export { demoHandlers } from './remove-demo.ts';
export { describeSite, readSite, siteHandlers } from './site.ts';
export { moveArtworkTies } from './gallery/move-ties.ts';
