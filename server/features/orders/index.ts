export { demoPayRoutes } from './checkout/demo-pay.ts';
export { checkoutRoutes } from './checkout/routes.ts';
export { flagOversoldOrders } from './flags.ts';
export { completeOrderJob } from './fulfilment/complete-order.ts';
export { keepSweepingOrders } from './payment/sweep.ts';
export { syncOrderJob } from './payment/sync-order.ts';
export { sweepWebhookEventsJob, webhookRoutes } from './payment/webhook.ts';
export { concernsOwner } from './queries.ts';
export { REFUND_JOBS } from './refunds/jobs.ts';
export {
  fulfilmentAdminRoutes,
  orderAdminRoutes,
  orderRoutes,
  refundAdminRoutes,
} from './routes.ts';
export { listUncountedSales, markSalesCounted } from './uncounted-sales.ts';
