export { countOwnProducts, settingsAdminRoutes, siteRoutes } from './routes.ts';
export {
  GALLERY_SEEDED,
  loadSavedSettings,
  loadSettings,
  markGallerySeeded,
  readSettings,
  readSite,
  saveSettings,
} from './store.ts';
