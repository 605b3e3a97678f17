export { availableStock, outOfStock, type StockLevel } from './availability.ts';
export {
  holdStock,
  readOwnHolds,
  releaseStock,
  returnStock,
  sellStock,
  receiveStock,
} from './holds.ts';
export { type Counters, onStockMove, readStockHistory, setCounts } from './movements.ts';
export {
  claimRecounts,
  endRecounts,
  lockForCounts,
  readStoredCounts,
  requestRecount,
  storeSquareCounts,
} from './square-counts.ts';
export { undoTestSales } from './test-sales.ts';
export {
  addVariants,
  changeVariants,
  lockSquareVariants,
  lockVariants,
  storeSquareVariants,
  upsertVariants,
} from './variants.ts';
