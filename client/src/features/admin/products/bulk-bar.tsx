import { type ReactNode, useState } from 'react';
import type { ProductStatus } from '../../../../../server/contract/product-fields.ts';
import { api } from '../../../lib/api.ts';
import { notify } from '../../../lib/notify.ts';
import { Button, ButtonRow } from '../../../ui/button.tsx';
import { Confirm } from '../../../ui/confirm.tsx';
import { useCatalogChange } from './product-queries.ts';
import { countProducts } from './product-summary.tsx';
import styles from './products.module.css';

const DONE = { live: 'published', draft: 'moved to drafts', archived: 'archived' };

interface BulkBarProps {
  ids: string[];
  /** Gets the ids of the products that could not be changed, which stay selected. */
  onDone: (refusedIds: string[]) => void;
}

export function BulkBar({ ids, onDone }: BulkBarProps): ReactNode {
  const [isAsking, setAsking] = useState(false);
  const change = useCatalogChange(async (status: ProductStatus) => {
    const reply = await api('POST /admin/products/status', { body: { ids, status } });
    const { changed, refused } = reply;
    if (changed.length > 0) notify.success(`${countProducts(changed.length)} ${DONE[status]}`);
    setAsking(false);
    onDone(refused.map(({ id }) => id));
    return refused;
  });
  const refused = change.data?.filter(({ id }) => ids.includes(id)) ?? [];
  const busy = change.isPending;

  return (
    <div className={styles.bulk}>
      <p role="status">
        <span>{`${ids.length} selected`}</span>
        {refused.slice(0, 3).map(({ id, name, reason }) => (
          <span key={id} className={styles.problem}>{`${name} was not changed. ${reason}.`}</span>
        ))}
        {refused.length > 3 && (
          <span className={styles.problem}>{`And ${refused.length - 3} more.`}</span>
        )}
      </p>
      <ButtonRow>
        <Button size="small" busy={busy} onClick={() => change.mutate('live')}>
          Publish
        </Button>
        <Button size="small" tone="stone" busy={busy} onClick={() => change.mutate('draft')}>
          To drafts
        </Button>
        <Button size="small" tone="stone" busy={busy} onClick={() => setAsking(true)}>
          Archive
        </Button>
      </ButtonRow>
      {isAsking && (
        <Confirm
          title={`Archive ${countProducts(ids.length)}?`}
          action="Archive"
          busy={busy}
          onConfirm={() => change.mutate('archived')}
          onCancel={() => setAsking(false)}
        >
          Archived products leave the shop. Their orders are kept, and you can bring them back.
        </Confirm>
      )}
    </div>
  );
}
