import { type ReactNode, useState } from 'react';
import { z } from 'zod';
import { calendarDay, orBlank, typedCount } from '#contract/fields.ts';
import { useShopDates } from '#lib/dates.ts';
import { notify } from '#lib/notify.ts';
import { randomUuid } from '#lib/uuid.ts';
import { Callout } from '#ui/callout.tsx';
import { Field } from '#ui/field.tsx';
import { countUnits, DeliveryCheck } from './delivery-check.tsx';
import { useDeliverRun } from './run-api.ts';
import { type RunDialogProps, StepDialog, useStepForm } from './step-form.tsx';

const CAME = orBlank(typedCount('The number that came', 0, 100_000)).prefault('');
const TYPED_DELIVERY = z
  .object({ came: z.record(z.string(), CAME), restShipsBy: orBlank(calendarDay) })
  .refine(({ came }) => Object.values(came).some(Boolean), {
    path: ['came'],
    error: 'Say how many came',
  });

export function DeliveryDialog({ run, onClose }: RunDialogProps): ReactNode {
  const { variants, isCountedBySquare } = run;
  const dates = useShopDates();
  const last = run.deliveries.at(-1);
  const [id] = useState(randomUuid);
  const [earlier] = useState(run.deliveries.length);
  // These are not stored, so a buyer who cancels meanwhile is no clash with what she types.
  const [suggested] = useState({
    came: Object.fromEntries(variants.map((one) => [one.id, String(one.awaited || '')])),
    restShipsBy: run.shipsBy ?? '',
  });
  // With its number, so that a delivery whose reply was lost is not offered again after a reload.
  const draftName = `delivery ${earlier + 1} of run ${run.id}`;
  const leavesWaiting = (came: Record<string, string | null | undefined>): boolean =>
    variants.some((variant) => (CAME.safeParse(came[variant.id]).data ?? 0) < variant.awaited);
  const { form, step, goBack } = useStepForm(TYPED_DELIVERY, suggested, draftName, (typed) => {
    const { came, restShipsBy } = TYPED_DELIVERY.parse(typed);
    return {
      items: variants.map((one) => ({ product: one.id, quantity: came[one.id] ?? 0 })),
      restShipsBy: restShipsBy && leavesWaiting(typed.came) ? restShipsBy : undefined,
    };
  });

  const deliver = useDeliverRun(run.id, ({ deliveries }) => {
    // As stored, which after a lost reply may be what she typed first.
    const items = deliveries.find((delivery) => delivery.id === id)?.items ?? [];
    notify.success(`A delivery of ${countUnits(items)} is recorded`);
    form.draft.forget();
    onClose();
  });
  const check = step && (
    <DeliveryCheck
      run={run}
      delivery={step}
      meanwhile={run.deliveries
        .slice(earlier)
        .filter((other) => other.id !== id)
        .flatMap(({ items }) => items)}
      busy={deliver.isPending}
      onConfirm={() => deliver.mutate({ id, ...step })}
      onCancel={goBack}
    />
  );
  return (
    <StepDialog title="What came?" form={form} check={check} onClose={onClose}>
      <p className="quiet">
        Count this delivery alone. The oldest orders are served first, and what is left over goes on
        sale.
      </p>
      {last && (
        <p>{`You last recorded ${countUnits(last.items)}, on ${dates.withTime(last.at)}.`}</p>
      )}
      {isCountedBySquare && (
        <Callout>The shop adds these to Square's count, so you need not add them there.</Callout>
      )}
      {variants.map(({ id: variantId, name, awaited }) => (
        <Field
          key={variantId}
          label={variants.length > 1 ? name : 'How many'}
          inputMode="numeric"
          autoComplete="off"
          hint={awaited > 0 ? `Buyers wait for ${awaited}` : 'Nobody waits for it'}
          {...form.field(`came.${variantId}`)}
        />
      ))}
      {leavesWaiting(form.values.came) && (
        <Field
          label="The rest ships by"
          type="date"
          hint="Some buyers will still wait. Leave it empty if you cannot say."
          {...form.field('restShipsBy')}
        />
      )}
    </StepDialog>
  );
}
