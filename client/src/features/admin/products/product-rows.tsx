import { type ReactNode, useState } from 'react';
import type { OwnerProduct } from '../../../../../server/contract/products.ts';
import { Button } from '../../../ui/button.tsx';
import { Checkbox } from '../../../ui/checkbox.tsx';
import { Picture } from '../../../ui/picture.tsx';
import { MoveButtons } from '../ui/move-buttons.tsx';
import { Row, Rows } from '../ui/rows.tsx';
import { BulkBar } from './bulk-bar.tsx';
import { PRODUCTS_PAGE } from './product-queries.ts';
import { ProductSummary } from './product-summary.tsx';
import styles from './products.module.css';
import { useReordering } from './use-reordering.ts';

export function ProductRows({ products }: { products: OwnerProduct[] }): ReactNode {
  const [list, reorder] = useReordering('products', products);
  const [isOrdering, setOrdering] = useState(false);
  const [ticked, setTicked] = useState<string[]>([]);
  // Leaves out ticked products that the search now hides, so they are not changed.
  const selected = list.map(({ id }) => id).filter((id) => ticked.includes(id));

  return (
    <>
      <div className={styles.spread}>
        {isOrdering ? (
          <p className="quiet">Visitors see this order.</p>
        ) : (
          <Checkbox
            label={`Select all ${list.length} shown`}
            checked={selected.length === list.length}
            onChange={({ target }) => setTicked(target.checked ? list.map(({ id }) => id) : [])}
          />
        )}
        <Button tone="stone" size="small" onClick={() => setOrdering(!isOrdering)}>
          {isOrdering ? 'Done' : 'Reorder'}
        </Button>
      </div>
      <Rows>
        {list.map((product, index) => {
          const { id, name, picture } = product;
          const thumbnail = (
            <Picture url={picture?.url} srcSet={picture?.srcSet} alt="" sizes="52px" />
          );
          return isOrdering ? (
            <Row
              key={id}
              title={name}
              picture={thumbnail}
              end={<MoveButtons name={name} list={list} index={index} onReorder={reorder} />}
            >
              {index > 1 && (
                <button
                  type="button"
                  className={styles.textButton}
                  onClick={() => reorder([product, ...list.toSpliced(index, 1)])}
                >
                  Move <span className="visually-hidden">{`${name} `}</span>to top
                </button>
              )}
            </Row>
          ) : (
            <Row
              key={id}
              title={name}
              to={`${PRODUCTS_PAGE}/${id}`}
              picture={thumbnail}
              select={
                <Checkbox
                  label={<span className="visually-hidden">{`Select ${name}`}</span>}
                  checked={selected.includes(id)}
                  onChange={({ target }) =>
                    setTicked(
                      target.checked ? [...selected, id] : selected.filter((one) => one !== id),
                    )
                  }
                />
              }
            >
              <ProductSummary product={product} />
            </Row>
          );
        })}
      </Rows>
      {selected.length > 0 && !isOrdering && <BulkBar ids={selected} onDone={setTicked} />}
    </>
  );
}
