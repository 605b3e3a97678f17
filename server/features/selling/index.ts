export { lockCart, sweepCartsJob, takeFromCart } from './cart/cart.ts';
export { requireCartToken } from './cart/token.ts';
export { sweepCarrierAnswersJob } from './postage/ask-carrier.ts';
export { PACKAGES, type Quote, quoteShipping } from './postage/quote.ts';
export { sellingHandlers } from './routes.ts';
export { leftTaxedState, readTaxRate } from './tax.ts';
