import type { ReactNode } from 'react';
import { Checkbox } from '../../../ui/checkbox.tsx';
import { Field, Select } from '../../../ui/field.tsx';
import { Panel } from '../../../ui/panel.tsx';
import { FieldRow } from '../ui/field-row.tsx';
import styles from './products.module.css';
import type { EditorPart } from './use-product-editor.ts';

export function SellingPanel({ form }: EditorPart): ReactNode {
  return (
    <Panel title="Shipping and selling">
      <FieldRow>
        <Field label="Width (in)" inputMode="decimal" {...form.field('width')} />
        <Field label="Height (in)" inputMode="decimal" {...form.field('height')} />
        <Field label="Weight (oz)" inputMode="decimal" {...form.field('weight')} />
        <Select label="Package type" {...form.field('packageType')}>
          <option value="mailer">Mailer</option>
          <option value="box">Box</option>
          <option value="tube">Tube</option>
        </Select>
      </FieldRow>
      <p className={styles.hint}>
        Buyers see the size. Postage goes by package type and weight, which is guessed if left
        blank.
      </p>
      <Field label="Limit per purchase" inputMode="numeric" {...form.field('maxPerPurchase')} />
      <Field
        label="Pre-order link"
        inputMode="url"
        autoCapitalize="none"
        hint="With a link, it is pre-ordered there, instead of through checkout."
        {...form.field('paymentLink')}
      />
      <Checkbox
        label="Mature: keep its picture out of link previews"
        {...form.checkbox('mature')}
      />
    </Panel>
  );
}
