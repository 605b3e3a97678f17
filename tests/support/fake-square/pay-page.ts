import { formatCents } from '../../../server/rules/money.ts';
import type { Reply } from '../fake-service/faults.ts';
import { getOrder } from './orders.ts';
import { isPaid, pay } from './payments.ts';
import type { State } from './state.ts';

function escapeHtml(text: string) {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function html(status: number, heading: string, content = ''): Reply {
  const body = `<!doctype html><html lang="en"><title>Fake Square</title>
    <meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">
    <main><h1>${heading}</h1>${content}</main></html>`;
  return { status, body };
}

export function payPage(state: State, linkId: string, submitted: boolean): Reply {
  const link = state.links.find(({ id }) => id === linkId);
  if (!link || link.deleted) return html(404, 'This link is no longer available');
  const order = getOrder(state, link.orderId);
  if (isPaid(state, order)) return html(200, 'Thank you for your payment');

  if (!submitted) {
    const lines = order.line_items.map(
      ({ quantity, name }) => `<li>${quantity} × ${escapeHtml(name)}</li>`,
    );
    const total = `<p>Total: ${formatCents(order.total_money.amount)}</p>`;
    const form = '<form method="post"><button>Pay</button></form>';
    return html(200, 'Fake Square checkout', `<ul>${lines.join('')}</ul>${total}${form}`);
  }

  pay(state, link.id);
  const next = new URL(link.redirectUrl ?? link.url);
  if (state.settings.addsRedirectParameters) {
    next.searchParams.append('transactionId', order.id);
    next.searchParams.append('orderId', order.id);
  }
  return { status: 303, body: '', headers: { location: next.href } };
}

export const PICTURE: Reply = {
  status: 200,
  headers: { 'content-type': 'image/svg+xml' },
  body: `<svg xmlns="http://www.w3.org/2000/svg" width="400" height="400">
    <rect width="400" height="400" fill="#334"/><circle cx="200" cy="200" r="120" fill="#8c5"/></svg>`,
};
