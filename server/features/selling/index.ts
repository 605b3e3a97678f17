export { lockCart, sweepCartsJob, takeFromCart } from './cart/cart.ts';
export { requireCartToken } from './cart/token.ts';
export { sweepCarrierAnswersJob } from './postage/ask-carrier.ts';
export { ouncesOf } from './postage/packing.ts';
export { confirmZip } from './postage/postage.ts';
export { isOpenToBuyer, readSharedParcel, repriceParcel } from './shared-parcel.ts';
export { type Quote, quoteOrder } from './quote.ts';
export { sellingHandlers } from './routes.ts';
export { leftTaxedState, suggestState } from './tax.ts';
