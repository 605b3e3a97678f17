import type { ReactNode } from 'react';
import { type Address, address } from '../../../../../server/contract/address.ts';
import { ADDRESS_LIMITS } from '../../../../../server/contract/limits.ts';
import { omitBlanks, useForm } from '../../../lib/use-form.ts';
import { Button } from '../../../ui/button.tsx';
import { Field } from '../../../ui/field.tsx';
import { Stack } from '../../../ui/stack.tsx';
import styles from './address-form.module.css';

const BLANK = { street: '', street2: '', city: '', state: '', zip: '', country: 'US' };

interface AddressFormProps {
  initial: Address | undefined;
  busy: boolean;
  onSubmit: (address: Address) => void;
}

export function AddressForm({ initial, busy, onSubmit }: AddressFormProps): ReactNode {
  const { props, field } = useForm(omitBlanks(address), { ...BLANK, ...initial }, onSubmit);
  return (
    <form {...props}>
      <Stack>
        <Field
          label="Street"
          required
          autoComplete="shipping address-line1"
          maxLength={ADDRESS_LIMITS.street}
          {...field('street')}
        />
        <Field
          label="Apartment, suite or lair (optional)"
          autoComplete="shipping address-line2"
          maxLength={ADDRESS_LIMITS.street}
          {...field('street2')}
        />
        <Field
          label="City"
          required
          autoComplete="shipping address-level2"
          maxLength={ADDRESS_LIMITS.city}
          {...field('city')}
        />
        <div className={styles.pair}>
          <Field
            label="State"
            required
            autoComplete="shipping address-level1"
            autoCapitalize="characters"
            maxLength={ADDRESS_LIMITS.state}
            {...field('state')}
          />
          <Field
            label="ZIP Code"
            required
            autoComplete="shipping postal-code"
            inputMode="numeric"
            maxLength={ADDRESS_LIMITS.zip}
            {...field('zip')}
          />
        </div>
        <Field label="Country" readOnly {...field('country')} />
        <Button type="submit" busy={busy}>
          {busy ? 'Calculating...' : 'Calculate Shipping'}
        </Button>
      </Stack>
    </form>
  );
}
