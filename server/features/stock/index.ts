export {
  availableStock,
  type Counters,
  isMarkedSoldOut,
  outOfStock,
  type StockLevel,
  unsoldUnits,
} from './availability.ts';
export { addUnits, countPlaces, inARun, isRise, setCounts } from './counting.ts';
export { handToSquare, mergeVariants, takeBackFromSquare } from './handover.ts';
export { readStockHistory } from './history.ts';
export { holdStock, readOwnHolds, releaseStock } from './holds.ts';
export { lockLines, variantIdsOf } from './lines.ts';
export { moveStock, onStockMove } from './movements.ts';
export {
  confirmOwedChanges,
  endOwedChange,
  type OwedChange,
  oweSquare,
  readDueChanges,
  readOwedChanges,
} from './owed-changes.ts';
export { claimRecounts, endRecounts, readStoredCounts, requestRecount } from './recounts.ts';
export {
  receiveStock,
  type Return,
  returnStock,
  sellStock,
  servePreOrder,
  undoRestock,
} from './sales.ts';
export {
  countOversold,
  findShortfalls,
  lockForCounts,
  storeSquareCounts,
  undoSquareFall,
} from './square-counts.ts';
export {
  addVariants,
  changeVariants,
  COUNTED_AS,
  lockSquareVariants,
  lockVariants,
  storeSquareVariants,
  upsertVariants,
} from './variants.ts';
