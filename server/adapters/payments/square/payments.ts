import type { CatalogSource } from '../catalog-source.ts';
import type { Payments } from '../payments.ts';
import { readCatalog } from './catalog.ts';
import type { SquareConnection } from './client.ts';
import { findCountedSales } from './counted-sales.ts';
import { completeOrder } from './fulfilment.ts';
import { readCounts, restock } from './inventory.ts';
import { createLink, deleteLink } from './links.ts';
import { readPaymentState } from './payment-state.ts';
import { createRefund, listRefunds, readRefund, readRefundsOf } from './refunds.ts';

export function squarePayments(square: SquareConnection): Payments {
  return {
    mode: square.environment,
    createLink: (request, signal) => createLink(square.until(signal), request),
    deleteLink: ({ linkId }, signal) => deleteLink(square.until(signal), linkId),
    readOrder: (providerOrderId, signal) => readPaymentState(square.until(signal), providerOrderId),
    completeOrder: (orderId, outcome, signal) =>
      completeOrder(square.until(signal), orderId, outcome),
    createRefund: (request, signal) => createRefund(square.until(signal), request),
    readRefund: (refundId, signal) => readRefund(square.until(signal), refundId),
    readRefundsOf: (paymentId, signal) => readRefundsOf(square.until(signal), paymentId),
    listRefunds: (since, signal) => listRefunds(square.until(signal), since),
    restock: (units, signal) => restock(square.until(signal), units),
  };
}

export function squareCatalog(square: SquareConnection): CatalogSource {
  return {
    readCatalog: (signal) => readCatalog(square.until(signal)),
    readCounts: (variationIds, signal) => readCounts(square.until(signal), variationIds),
    findCountedSales: (sales, signal) => findCountedSales(square.until(signal), sales),
  };
}
