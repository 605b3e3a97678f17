export { availableStock, outOfStock, readStockLevels, type StockLevel } from './availability.ts';
export { holdStock, readOwnHolds, releaseStock, returnStock, sellStock } from './holds.ts';
export { readStockHistory, setCounts } from './movements.ts';
export { undoTestSales } from './test-sales.ts';
export {
  addVariants,
  applySquareCounts,
  changeVariants,
  lockSquareVariants,
  lockVariants,
  storeSquareVariants,
  upsertVariants,
} from './variants.ts';
