import fc from 'fast-check';
import { expect, test } from 'vitest';
import { priceCart, taxOn } from '../../server/rules/money.ts';
import { priceRefund, type Refundable } from '../../server/rules/refund-amounts.ts';

const line = fc.record({
  unitPrice: fc.integer({ min: 1, max: 9999 }),
  quantity: fc.integer({ min: 1, max: 4 }),
  taxed: fc.boolean(),
});

test('unit by unit, each refund takes its share of the tax, and they add up to the order', () => {
  const property = fc.property(fc.array(line, { minLength: 1 }), fc.nat(1200), (bought, rate) => {
    const lines = bought.map((each, index) => ({ ...each, id: String(index), refunded: 0 }));
    const tax = taxOn(
      lines.filter(({ taxed }) => taxed),
      rate / 100,
    );
    const order: Refundable = { ...priceCart(lines, 450, tax), lines, refunds: [] };

    for (const each of lines) {
      for (; each.refunded < each.quantity; each.refunded++) {
        const refund = priceRefund(order, {
          lines: [{ id: each.id, quantity: 1 }],
          postage: false,
        });
        const exact = each.taxed ? (each.unitPrice * rate) / 10_000 : 0;
        expect(Math.abs(refund.tax - exact)).toBeLessThanOrEqual(each.taxed ? 1.5 : 0);
        expect(refund.amount).toBe(each.unitPrice + refund.tax);
        order.refunds.push({ ...refund, status: 'completed' });
      }
    }
    expect(priceRefund(order, { lines: [], postage: true })).toEqual({
      amount: 450,
      shipping: 450,
      tax: 0,
    });
  });
  fc.assert(property, { seed: 21 });
});
