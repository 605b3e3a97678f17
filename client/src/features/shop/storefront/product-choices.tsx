import type { ReactNode } from 'react';
import type { Variant } from '../../../../../server/contract/catalog.ts';
import { formatCents } from '../../../../../server/rules/money.ts';
import { mayComeBack, unitPrice } from '../../../lib/product.ts';
import { Select } from '../../../ui/field.tsx';

interface Choice<Value> {
  value: Value;
  onChange: (value: Value) => void;
}

function priceOrState(variant: Variant): string {
  if (variant.stock > 0) return formatCents(unitPrice(variant));
  return mayComeBack(variant) ? 'may come back' : 'sold out';
}

export function VariantChoice({
  variants,
  value,
  onChange,
}: Choice<string> & { variants: Variant[] }): ReactNode {
  return (
    <Select
      label="Option"
      name="variant"
      value={value}
      onChange={({ target }) => onChange(target.value)}
    >
      {variants.map((variant) => (
        <option key={variant.id} value={variant.id}>
          {variant.name} · {priceOrState(variant)}
        </option>
      ))}
    </Select>
  );
}

export function QuantityChoice({
  most,
  value,
  onChange,
}: Choice<number> & { most: number }): ReactNode {
  return (
    <Select
      label="Quantity"
      value={value}
      onChange={({ target }) => onChange(Number(target.value))}
    >
      {Array.from({ length: most }, (_, index) => (
        <option key={index}>{index + 1}</option>
      ))}
    </Select>
  );
}
