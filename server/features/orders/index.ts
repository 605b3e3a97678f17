export { awaitLink, SILENCE_MS, tendLinks } from './checkout/await-link.ts';
export { leavesTimeToPay, releaseCheckout } from './checkout/check-out.ts';
export { forgetCheckoutsJob } from './checkout/forget.ts';
export {
  type Checkout,
  findCheckout,
  findPendingCheckout,
  readCheckout,
  readCheckouts,
} from './checkout/queries.ts';
export { checkoutHandlers } from './checkout/routes.ts';
export { costOrders } from './costs.ts';
export { listReplacedLinks, replaceLinksAgain } from './downloads/links.ts';
export { downloadHandlers } from './downloads/routes.ts';
export { closeAtProvider, closeIfEmptied, completeOrderJob, markFulfilled } from './finish.ts';
export { clearShortFlag, raiseFlag, setFlag } from './flags.ts';
export { addHistory, describeEntry } from './history.ts';
export { describeLine, productOf } from './lines.ts';
export { mailOrderLinksJob } from './lookup.ts';
export { costsNothing, isRationed, mailBuyer } from './mail.ts';
export { amendOrder, moveOrder, reopenOrder } from './moves.ts';
export { clearOversoldFlags, flagOversoldOrders } from './oversold.ts';
export { closeCheckouts, cutHoldsShort } from './payment/cancel.ts';
export { adoptLineTaxes } from './payment/charges.ts';
export { cancelClosedCheckout } from './payment/close-link.ts';
export { recordDispute } from './payment/disputes.ts';
export { markPaid } from './payment/mark-paid.ts';
export { storePayments } from './payment/record.ts';
export { sweepCheckouts } from './payment/sweep.ts';
export { refreshOrder, syncOrder, syncOrderJob, trySyncOrder } from './payment/sync-order.ts';
export { ORDER_FOLLOWING, sweepWebhookEventsJob, WEBHOOK_PATH } from './payment/webhook.ts';
export { type NewLine, type NewOrder, placeOrder, placeReplacement } from './place-order.ts';
export { type Arrival, lockRuns, markArrived } from './pre-orders.ts';
export { changing, readAdminOrder } from './present-admin.ts';
export { presentPacking } from './present-packing.ts';
export { presentOrder } from './present.ts';
export {
  assertPaid,
  changeOrder,
  concernsOwner,
  findOrderByNumber,
  findOrderByToken,
  lockOrder,
  lockOrders,
  readLines,
  readLinkedOrder,
  readOrder,
  readRefunds,
} from './queries.ts';
export { type LineNotes, lineNotes, orderNotes } from './recovery/notes.ts';
export { readLastNumber, setLastNumber } from './recovery/numbers.ts';
export { attachFoundOrder, rebuildOrder } from './recovery/rebuild.ts';
export { refundAmount } from './refunds/amount.ts';
export { guessRefundedTax } from './refunds/guessed-tax.ts';
export { EMPTIED_PARCEL_REFUND } from './refunds/purpose.ts';
export { requestRefund } from './refunds/request.ts';
export { checkRestPostageJob } from './refunds/rest-postage.ts';
export { recordSquareRestock } from './refunds/square-restocks.ts';
export { pollRefunds, pollRefundsJob, sweepRefundsJob, syncRefundJob } from './refunds/sweep.ts';
export { unshipRefunds } from './refunds/units.ts';
export { orderHandlers } from './routes.ts';
export { byEmail, describeTracking, mailShipped } from './shipment-mail.ts';
export { correctTaxPlace, placeInState } from './tax-places.ts';
export { undoTestOrders } from './test-orders.ts';
export { TILL_READING } from './till-reading.ts';
export { hasHadTips, refundedTip } from './tips.ts';
export {
  listOpenSales,
  listUncountedSales,
  markSalesCounted,
  readSales,
} from './uncounted-sales.ts';
