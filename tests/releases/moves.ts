/**
 * Where a migration has moved something that a pinned backup holds, as SQL that gives the old
 * values back. A column is an expression on its row, and a table is a query.
 */
export const MOVES: Record<string, string> = {
  'orders.tracking_number': '(select tracking_number from shipments where order_id = orders.id)',
  'orders.shipped_at': '(select shipped_at from shipments where order_id = orders.id)',
};

/** A release's program runs against an upgraded shop, which keeps that release's defaults. */
export const OLD_DEFAULTS: Record<string, object> = {
  '9151aad': {
    rateTable: {
      mailer: { first: 450, further: 25 },
      box: { first: 550, further: 75 },
      tube: { first: 950, further: 100 },
    },
  },
};
