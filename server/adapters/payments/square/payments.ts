import type { CatalogSource } from '../catalog-source.ts';
import type { Payments } from '../payments.ts';
import { readCatalog } from './catalog.ts';
import { restock, takeStock } from './change-count.ts';
import type { SquareConnection } from './client.ts';
import { findCountedSales, findWaitingSales } from './counted-sales.ts';
import { listDisputedPayments } from './disputes.ts';
import { completeOrder } from './fulfilment.ts';
import { readCounts } from './inventory.ts';
import { createLink, deleteLink } from './links.ts';
import { listOrderNumbers, readPaidOrders } from './orders.ts';
import { readPaymentState } from './payment-state.ts';
import { createRefund, listRefunds, readRefund, readRefundsOf } from './refunds.ts';

export function squarePayments(square: SquareConnection): Payments {
  return {
    mode: square.environment,
    createLink: (request, signal) => createLink(square.until(signal), request),
    deleteLink: ({ linkId }, signal) => deleteLink(square.until(signal), linkId),
    readOrder: (providerOrderId, signal) => readPaymentState(square.until(signal), providerOrderId),
    readPaidOrders: (ids, signal, onSkip) => readPaidOrders(square.until(signal), ids, onSkip),
    listDisputedPayments: (signal, onSkip) => listDisputedPayments(square.until(signal), onSkip),
    listOrderNumbers: (since, signal) => listOrderNumbers(square.until(signal), since),
    completeOrder: (orderId, outcome, signal) =>
      completeOrder(square.until(signal), orderId, outcome),
    createRefund: (request, signal) => createRefund(square.until(signal), request),
    readRefund: (refundId, signal) => readRefund(square.until(signal), refundId),
    readRefundsOf: (paymentId, signal) => readRefundsOf(square.until(signal), paymentId),
    listRefunds: (since, signal, onSkip) => listRefunds(square.until(signal), since, onSkip),
    restock: (units, signal) => restock(square.until(signal), units),
    takeStock: (units, signal) => takeStock(square.until(signal), units),
  };
}

export function squareCatalog(square: SquareConnection): CatalogSource {
  return {
    readCatalog: (signal, onSkip) => readCatalog(square.until(signal), onSkip),
    readCounts: (ids, signal, onSkip) => readCounts(square.until(signal), ids, onSkip),
    findCountedSales: (sales, signal) => findCountedSales(square.until(signal), sales),
    findWaitingSales: (sales, signal) => findWaitingSales(square.until(signal), sales),
  };
}
