import type { ReactNode } from 'react';
import { Checkbox } from '../../../ui/checkbox.tsx';
import { Field, Select, TextArea } from '../../../ui/field.tsx';
import { Loaded } from '../../../ui/loaded.tsx';
import { Panel } from '../../../ui/panel.tsx';
import { useOwnerCategories } from './product-queries.ts';
import styles from './products.module.css';
import type { EditorPart } from './use-product-editor.ts';

function CategoryChoices({ form, product }: EditorPart): ReactNode {
  const { categoryIds } = form.values;
  function choose(id: string, isIn: boolean): void {
    const others = categoryIds.filter((other) => other !== id);
    form.set('categoryIds', isIn ? [...others, id].sort() : others);
  }
  return (
    <fieldset className={styles.choices} disabled={product?.source === 'square'}>
      <legend>Categories</legend>
      <Loaded query={useOwnerCategories()}>
        {(categories) =>
          categories.every(({ archived }) => archived) ? (
            <p className="quiet">
              None yet. A product with no category is still listed in the shop.
            </p>
          ) : (
            categories
              .filter(({ archived }) => !archived)
              .map(({ id, name, isOpen }) => (
                <Checkbox
                  key={id}
                  label={isOpen ? name : `${name} (not open yet)`}
                  checked={categoryIds.includes(id)}
                  onChange={({ target }) => choose(id, target.checked)}
                />
              ))
          )
        }
      </Loaded>
    </fieldset>
  );
}

export function BasicsPanel({ form, product }: EditorPart): ReactNode {
  const readOnly = product?.source === 'square';
  const hint = readOnly ? 'Set in Square' : undefined;
  return (
    <Panel>
      <Field label="Name" readOnly={readOnly} hint={hint} {...form.field('name')} />
      <TextArea
        label="Description"
        readOnly={readOnly}
        hint={hint}
        {...form.field('description')}
      />
      <Select label="Status" {...form.field('status')}>
        <option value="draft">Draft: only you see it</option>
        <option value="live">Live: in the shop</option>
        <option value="archived">Archived: put away</option>
      </Select>
      <CategoryChoices form={form} product={product} />
    </Panel>
  );
}
