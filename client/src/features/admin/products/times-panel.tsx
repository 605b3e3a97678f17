import type { ReactNode } from 'react';
import { useSite } from '../../../lib/site.ts';
import { Field } from '../../../ui/field.tsx';
import { Panel } from '../../../ui/panel.tsx';
import { FieldRow } from '../ui/field-row.tsx';
import styles from './products.module.css';
import type { EditorPart } from './use-product-editor.ts';

const TIMES = [
  {
    path: 'releaseAt',
    name: 'Release',
    hint: 'Until then, a live product is a teaser with a countdown.',
  },
  {
    path: 'saleStartsAt',
    name: 'Sale start',
    hint: 'With no day, sale prices apply at once.',
  },
  {
    path: 'saleEndsAt',
    name: 'Sale end',
    hint: 'With no time, the sale runs through the whole of that day.',
  },
] as const;

export function TimesPanel({ form }: EditorPart): ReactNode {
  const { timeZone } = useSite();
  return (
    <Panel title="Drop and sale">
      <p className="quiet">
        All optional. Times are in the shop's zone, {timeZone.replaceAll('_', ' ')}.
      </p>
      {TIMES.map(({ path, name, hint }) => (
        <div key={path} role="group" aria-label={name} aria-describedby={`${path}-hint`}>
          <FieldRow>
            <Field label={`${name} day`} type="date" {...form.field(`${path}.date`)} />
            <Field label={`${name} time`} type="time" {...form.field(`${path}.time`)} />
          </FieldRow>
          <p id={`${path}-hint`} className={styles.hint}>
            {hint}{' '}
            {(form.values[path].date || form.values[path].time) && (
              <button
                type="button"
                className={styles.textButton}
                onClick={() => form.set(path, { date: '', time: '' })}
              >
                Clear {name.toLowerCase()}
              </button>
            )}
          </p>
        </div>
      ))}
    </Panel>
  );
}
