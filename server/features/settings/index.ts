export { countOwnProducts, settingsHandlers } from './routes.ts';
export {
  forgetRestore,
  GALLERY_SEEDED,
  loadSavedSettings,
  loadSettings,
  markGallerySeeded,
  noteRestore,
  readRestoredFrom,
  readSettings,
  readSite,
  RESTORED_FROM,
  saveSettings,
} from './store.ts';
