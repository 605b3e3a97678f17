import type { signIn } from './owner.ts';

type Owner = Awaited<ReturnType<typeof signIn>>;

/** The shipping page as a new shop has it. */
export const SHIPPING_FORM = {
  rateTable: {
    mailer: { first: '8.50', further: '0.25' },
    box: { first: '9.50', further: '0.75' },
    tube: { first: '14', further: '1' },
  },
  freeShipping: { isOn: false },
  letterRate: { isOn: false },
};

export function saveForm(owner: Owner, form: string, values: object) {
  return owner.put(`/api/admin/settings/${form}`).send(values);
}

export function saveTaxRates(owner: Owner, rates: Record<string, string>) {
  const taxRates = Object.entries(rates).map(([state, percent]) => ({ state, percent }));
  return saveForm(owner, 'tax', { taxRates });
}
