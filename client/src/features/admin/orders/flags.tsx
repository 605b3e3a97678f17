import type { ReactNode } from 'react';
import type { AdminOrder } from '../../../../../server/contract/admin-orders.ts';
import type { OrderFlag } from '../../../../../server/contract/orders.ts';
import { FLAG_WORDING } from '../../../../../server/rules/order-flags.ts';
import { addressLines } from '../../../../../server/rules/shipping.ts';
import { api } from '../../../lib/api.ts';
import { notify } from '../../../lib/notify.ts';
import { Button } from '../../../ui/button.tsx';
import { Callout } from '../../../ui/callout.tsx';
import { useOrderChange } from './order-queries.ts';
import styles from './orders.module.css';

export function Flags({ order }: { order: AdminOrder }): ReactNode {
  const { number, flags, quotedAddress } = order;
  const dismiss = useOrderChange(number, (flag: OrderFlag) =>
    api('DELETE /admin/orders/:number/flags/:flag', { params: { number, flag } }),
  );
  const onError = (error: Error): void => notify.failure(error, 'That did not work. Try again.');

  return flags.map((flag) => {
    const { label, detail } = FLAG_WORDING[flag];
    return (
      <Callout
        key={flag}
        action={
          <Button
            tone="stone"
            size="small"
            aria-label={`Dismiss: ${label}`}
            busy={dismiss.isPending}
            onClick={() => dismiss.mutate(flag, { onError })}
          >
            Dismiss
          </Button>
        }
      >
        <strong className={styles.problem}>{label}.</strong> {detail}
        {flag === 'address_changed' &&
          quotedAddress &&
          ` The quote was for ${addressLines(null, quotedAddress).join(', ')}.`}
      </Callout>
    );
  });
}
