import type { ReactNode } from 'react';
import { CHEAPEST_LABEL, PACKAGE_TYPES } from '../../../../../server/contract/limits.ts';
import type {
  RateTable,
  Settings,
  SettingsReply,
} from '../../../../../server/contract/settings.ts';
import { formatCents, toDollarText } from '../../../../../server/rules/money.ts';
import type { TextPath } from '../../../lib/use-form.ts';
import { Callout } from '../../../ui/callout.tsx';
import { Checkbox } from '../../../ui/checkbox.tsx';
import { Field, Select } from '../../../ui/field.tsx';
import { Panel } from '../../../ui/panel.tsx';
import { useCategories } from '../../shop/index.ts';
import { EditorForm } from '../ui/editor-form.tsx';
import { FieldRow } from '../ui/field-row.tsx';
import { FieldGroup } from './field-group.tsx';
import { type PageValues, useSettingsEditor } from './use-settings-editor.ts';

const PACKAGE_NAMES = { mailer: 'Mailer', box: 'Box', tube: 'Tube' };
/** What the fields offer while their switch is off. */
const SUGGESTED_FREE_FROM = 5000;
const SUGGESTED_LETTER = { cost: 150, maxOunces: 3, categoryId: '' };

type ShippingValues = PageValues['shipping'];

function toValues({ rateTable, freeShippingFrom, letterRate }: Settings): ShippingValues {
  const { cost, maxOunces, categoryId } = letterRate ?? SUGGESTED_LETTER;
  const rates = (type: keyof RateTable): { first: string; further: string } => ({
    first: toDollarText(rateTable[type].first),
    further: toDollarText(rateTable[type].further),
  });
  return {
    rateTable: { mailer: rates('mailer'), box: rates('box'), tube: rates('tube') },
    freeShipping: {
      isOn: freeShippingFrom !== null,
      from: toDollarText(freeShippingFrom ?? SUGGESTED_FREE_FROM),
    },
    letterRate: {
      isOn: letterRate !== null,
      cost: toDollarText(cost),
      maxOunces: String(maxOunces),
      categoryId,
    },
  };
}

export function ShippingSettings({ settings, hasCarrier }: SettingsReply): ReactNode {
  const { data: categories = [] } = useCategories();
  const form = useSettingsEditor('shipping', settings, toValues);
  const amount = (label: string, path: TextPath<ShippingValues>, hint?: string): ReactNode => (
    <Field label={label} hint={hint} inputMode="decimal" {...form.field(path)} />
  );

  return (
    <EditorForm form={form}>
      {Object.values(settings.rateTable).some(({ first }) => first < CHEAPEST_LABEL) && (
        <Callout>
          {`The cheapest tracked USPS label costs ${formatCents(CHEAPEST_LABEL)} to $8.00. Below that, you pay the difference.`}
        </Callout>
      )}
      <Panel title="Rate table">
        <p className="quiet">{`${hasCarrier ? 'USPS sets your prices. This table stands in when it does not answer. ' : ''}An order pays one first-item rate, for its largest package type. Every extra item adds the extra rate of its own type.`}</p>
        {PACKAGE_TYPES.map((type) => (
          <FieldGroup key={type} label={PACKAGE_NAMES[type]}>
            <FieldRow>
              {amount('First item ($)', `rateTable.${type}.first`)}
              {amount('Each extra ($)', `rateTable.${type}.further`)}
            </FieldRow>
          </FieldGroup>
        ))}
      </Panel>
      <Panel title="Free shipping">
        <Checkbox label="Ship large orders for free" {...form.checkbox('freeShipping.isOn')} />
        {form.values.freeShipping.isOn &&
          amount('From a subtotal of ($)', 'freeShipping.from', 'They go as tracked parcels.')}
      </Panel>
      <Panel title="Letter rate">
        <Checkbox
          label="Send sticker-only orders as a stamped letter"
          {...form.checkbox('letterRate.isOn')}
        />
        {form.values.letterRate.isOn && (
          <>
            <Select
              label="Your sticker category"
              hint="Only its products whose package type is Mailer count."
              {...form.field('letterRate.categoryId')}
            >
              <option value="">Pick one</option>
              {categories.map(({ id, name }) => (
                <option key={id} value={id}>
                  {name}
                </option>
              ))}
            </Select>
            <FieldRow>
              {amount('Price ($)', 'letterRate.cost')}
              {amount('Up to (ounces)', 'letterRate.maxOunces')}
            </FieldRow>
            <p className="quiet">
              The envelope counts as 0.2 oz, and a sticker with no weight of its own as 1 oz. Buyers
              see “Untracked letter” before they pay.
            </p>
          </>
        )}
      </Panel>
    </EditorForm>
  );
}
