export { countOwnProducts, settingsHandlers } from './routes.ts';
export {
  GALLERY_SEEDED,
  loadSavedSettings,
  loadSettings,
  markGallerySeeded,
  readSettings,
  readSite,
  saveSettings,
} from './store.ts';
