export { availableStock, outOfStock, readStockLevels, type StockLevel } from './availability.ts';
export { holdStock, readOwnHolds, releaseStock, returnStock, sellStock } from './holds.ts';
export { applySquareCounts, lockSquareVariants, storeSquareVariants } from './square.ts';
export { addVariants, changeVariants, lockVariants, upsertVariants } from './variants.ts';
