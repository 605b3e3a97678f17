import type { ReactNode } from 'react';
import { PACKAGE_TYPES } from '../../../../../server/contract/limits.ts';
import type { SettingsReply } from '../../../../../server/contract/settings.ts';
import { toDollarText } from '../../../../../server/rules/money.ts';
import { Checkbox } from '../../../ui/checkbox.tsx';
import { Field, Select } from '../../../ui/field.tsx';
import { Panel } from '../../../ui/panel.tsx';
import { useCategories } from '../../shop/index.ts';
import { DraftForm } from '../ui/draft-form.tsx';
import { FieldRow } from '../ui/field-row.tsx';
import { FieldGroup } from './field-group.tsx';
import { useSettingsDraft } from './settings-queries.ts';

const PACKAGE_NAMES = { mailer: 'Mailer', box: 'Box', tube: 'Tube' };
/** What the fields offer while their switch is off. */
const SUGGESTED_FREE_FROM = 5000;
const SUGGESTED_LETTER = { cost: 150, maxOunces: 3, categoryId: '' };

export function ShippingSettings({ settings, hasCarrier }: SettingsReply): ReactNode {
  const { data: categories = [] } = useCategories();
  const draft = useSettingsDraft(
    'shipping',
    settings,
    ({ rateTable, freeShippingFrom, letterRate }) => {
      const { cost, maxOunces, categoryId } = letterRate ?? SUGGESTED_LETTER;
      const rates = Object.entries(rateTable).map(
        ([type, { first, further }]) =>
          [type, { first: toDollarText(first), further: toDollarText(further) }] as const,
      );
      return {
        rateTable: Object.fromEntries(rates),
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
    },
  );
  const amount = (label: string, path: string, hint?: string): ReactNode => (
    <Field label={label} hint={hint} inputMode="decimal" {...draft.field(path)} />
  );

  return (
    <DraftForm draft={draft}>
      <Panel title="Rate table">
        <p className="quiet">
          {hasCarrier && 'USPS sets your prices. This table stands in when it does not answer. '}
          An order pays one first-item rate, for its largest package type. Every extra item adds the
          extra rate of its own type.
        </p>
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
        <Checkbox label="Ship large orders for free" {...draft.checkbox('freeShipping.isOn')} />
        {draft.values.freeShipping.isOn &&
          amount('From a subtotal of ($)', 'freeShipping.from', 'They go as tracked parcels.')}
      </Panel>
      <Panel title="Letter rate">
        <Checkbox
          label="Send sticker-only orders as a stamped letter"
          {...draft.checkbox('letterRate.isOn')}
        />
        {draft.values.letterRate.isOn && (
          <>
            <Select
              label="Your sticker category"
              hint="Only its products whose package type is Mailer count."
              {...draft.field('letterRate.categoryId')}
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
    </DraftForm>
  );
}
