/**
 * Where a migration has moved something that a pinned backup holds, as SQL that gives the old
 * values back. A column is an expression on its row, and a table is a query:
 *
 *     'orders.tracking_number': '(select tracking_number from shipments where order_id = orders.id)'
 *     about: 'select 1 as id, body as text, author as person from pages'
 */
export const MOVES: Record<string, string> = {};
