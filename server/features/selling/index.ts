export { lockCart, sweepCartsJob, takeFromCart } from './cart/cart.ts';
export { cartRoutes } from './cart/routes.ts';
export { sweepCarrierAnswersJob } from './postage/ask-carrier.ts';
export { PACKAGES } from './postage/parcel.ts';
export { type Quote, quoteShipping } from './postage/quote.ts';
export { shippingRoutes } from './postage/routes.ts';
export { leftTaxedState, readTaxRate } from './tax.ts';
