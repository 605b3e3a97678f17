import type { ReactNode } from 'react';
import type { ImportReport } from '../../../../../server/contract/import.ts';
import { MAX_IDS } from '../../../../../server/contract/products.ts';
import { api } from '../../../lib/api.ts';
import { Button, ButtonLink, ButtonRow } from '../../../ui/button.tsx';
import { Panel } from '../../../ui/panel.tsx';
import { PRODUCTS_PAGE, useCatalogChange } from '../products/product-queries.ts';
import { countProducts } from '../products/product-summary.tsx';
import { tally } from './report-lists.tsx';

const WORDS = { create: 'created', update: 'updated', unchanged: 'unchanged', skip: 'skipped' };

async function publishAll(ids: string[]): Promise<number> {
  let published = 0;
  for (let start = 0; start < ids.length; start += MAX_IDS) {
    const body = { ids: ids.slice(start, start + MAX_IDS), status: 'live' as const };
    published += (await api('POST /admin/products/status', { body })).changed.length;
  }
  return published;
}

export function Outcome({ report: { products } }: { report: ImportReport }): ReactNode {
  const publish = useCatalogChange(publishAll);
  const ready = products.flatMap(({ id, canPublish }) => (canPublish && id ? id : []));
  const unfinished = products.filter((one) => one.action === 'create' && !one.canPublish).length;
  return (
    <Panel title="Imported">
      <p role="status">
        <strong>{`${tally(products, WORDS)}.`}</strong>
        <span>{publish.isSuccess && ` ${countProducts(publish.data)} published.`}</span>
      </p>
      {unfinished > 0 && (
        <p>{`A price or a count is missing from ${countProducts(unfinished)}. Open each one below, or fill them all in on the product sheet.`}</p>
      )}
      <ButtonRow>
        {ready.length > 0 && !publish.isSuccess && (
          <Button
            busy={publish.isPending}
            onClick={() => publish.mutate(ready)}
          >{`Publish ${countProducts(ready.length)}`}</Button>
        )}
        <ButtonLink tone="stone" to={PRODUCTS_PAGE}>
          See all products
        </ButtonLink>
      </ButtonRow>
    </Panel>
  );
}
