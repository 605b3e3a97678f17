import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { z } from 'zod';
import type { CommissionStatus, OwnerCommission } from '#contract/commissions.ts';
import { calendarDay, orBlank } from '#contract/fields.ts';
import { commissionPath, isCalledOff } from '#rules/commissions.ts';
import { formatCents } from '#rules/money.ts';
import { FLAG_LABELS } from '#rules/order-flags.ts';
import { useShopDates } from '#lib/dates.ts';
import { notify } from '#lib/notify.ts';
import { useSite } from '#lib/site.ts';
import { ButtonLink } from '#ui/button.tsx';
import { Callout } from '#ui/callout.tsx';
import { ConfirmButton } from '#ui/confirm.tsx';
import { Field } from '#ui/field.tsx';
import { Panel } from '#ui/panel.tsx';
import { Stack } from '#ui/stack.tsx';
import { ThreadLayout } from '#ui/thread/layout.tsx';
import { BACK_TO_BOARD, ORDERS_PAGE } from '#admin/frame/paths.ts';
import { Conversation, Person } from '#admin/inbox/conversation.tsx';
import { AdminPage } from '#admin/ui/admin-page.tsx';
import { Urgent } from '#admin/ui/notes.tsx';
import { ShortForm } from '#admin/ui/short-form.tsx';
import { useEditor } from '#admin/ui/use-editor.ts';
import { useTyped } from '#admin/ui/use-typed.ts';
import { useSetDueDay, useShowInGallery } from './commission-api.ts';
import styles from './commissions.module.css';
import { Standing } from './standing.tsx';

export interface CommissionProps {
  commission: OwnerCommission;
}

type Step = [path: string, label: string];
const AGAIN: Step = ['quote', 'Quote again'];
const CANCEL: Step = ['cancel', 'Cancel'];
const SKETCH: Step = ['sketch', 'Send a sketch'];
const DELIVER: Step = ['deliver', 'Deliver'];
const REDELIVER: Step = ['deliver', 'Deliver again'];

const STEPS: Record<CommissionStatus, Step[]> = {
  requested: [
    ['quote', 'Quote'],
    ['cancel', 'Decline'],
  ],
  quoted: [AGAIN, CANCEL],
  lapsed: [AGAIN, CANCEL],
  working: [SKETCH, DELIVER, AGAIN, CANCEL],
  delivered: [REDELIVER, AGAIN, CANCEL],
  complete: [REDELIVER, AGAIN],
  declined: [],
  cancelled: [],
};

function ShowInGallery({ commission }: CommissionProps): ReactNode {
  const { number, artworkId, isPrivate, status, finals } = commission;
  const typed = useTyped(`gallery title ${commission.client.id}`, { title: commission.title });
  const { title } = typed.values;
  const show = useShowInGallery(number, typed.forget);
  if (artworkId) return <Link to={`/admin/gallery/${artworkId}`}>It is in your gallery</Link>;
  if (status !== 'complete' || isPrivate || finals.length === 0) return null;
  return (
    <ConfirmButton
      label="Show it in the gallery"
      tone="primary"
      title="Show it in the gallery?"
      action="Show it"
      busy={show.isPending}
      onConfirm={() => show.mutate(title)}
    >
      <Stack>
        <p>Its first final picture goes public now.</p>
        <Field
          label="Title"
          value={title}
          onChange={({ target }) => typed.change({ title: target.value })}
        />
      </Stack>
    </ConfirmButton>
  );
}

function NextSteps({ commission }: CommissionProps): ReactNode {
  const { status, lapsesAt, total, paid, refundable, isPrivate, options } = commission;
  const { withTime } = useShopDates();
  const { mode } = useSite();
  const isChargedBack =
    status === 'complete' && commission.lockedFiles.length > 0 && !commission.needsRealMoney;
  const hasLead = status === 'requested' || status === 'working';
  return (
    <Panel>
      <Standing {...commission} />
      {options.length > 0 && <p>{`Asked for: ${options.map(({ name }) => name).join(', ')}`}</p>}
      {status === 'quoted' && lapsesAt && <p>{`It lapses on ${withTime(lapsesAt)}.`}</p>}
      {isPrivate && <p>They asked that the piece stay private.</p>}
      {paid > total && <Callout>{`They have paid ${formatCents(paid - total)} too much.`}</Callout>}
      {isChargedBack && (
        <Callout>A chargeback has locked the files. They unlock if you win it.</Callout>
      )}
      {mode !== 'production' && !isCalledOff(status) && (
        <p className="quiet">{`In ${mode} mode no real money moves. Play money unlocks only a trial, and stops counting when you go live.`}</p>
      )}
      {STEPS[status].length > 0 && (
        <div className={styles.steps}>
          {STEPS[status].map(([path, label], index) => (
            <ButtonLink
              key={path}
              size="small"
              tone={hasLead && index === 0 ? 'primary' : 'secondary'}
              to={path}
            >
              {label}
            </ButtonLink>
          ))}
        </div>
      )}
      {(paid > total || isCalledOff(status)) && refundable > 0 && (
        <ButtonLink to="refund">Choose a refund</ButtonLink>
      )}
      <ShowInGallery commission={commission} />
    </Panel>
  );
}

const TYPED_DAY = z.object({ dueOn: orBlank(calendarDay) });

function DueDay({ commission: { number, client, dueOn } }: CommissionProps): ReactNode {
  const setDay = useSetDueDay(number);
  const form = useEditor({
    schema: TYPED_DAY,
    initial: { dueOn: dueOn ?? '' },
    draft: { name: `due day ${client.id}` },
    async save(typed) {
      await setDay.mutateAsync(TYPED_DAY.parse(typed));
      notify.success('Saved');
      return typed;
    },
  });
  return (
    <ShortForm form={form} action="Save the day" isAside>
      <Field label="Due on" type="date" {...form.field('dueOn')} />
    </ShortForm>
  );
}

function Details({ commission }: CommissionProps): ReactNode {
  const { status, payments, refundable, client } = commission;
  return (
    <>
      {payments.length > 0 && (
        <Panel title="Payments">
          {payments.map(({ number, total, refunded, needsParcel, flags }) => (
            <p key={number}>
              <Link to={`${ORDERS_PAGE}/${number}`}>{`Order #${number}`}</Link>
              <span>
                {[
                  `: ${formatCents(total)}`,
                  refunded > 0 && `${formatCents(refunded)} refunded`,
                  needsParcel && 'with the parcel',
                ]
                  .filter(Boolean)
                  .join(', ')}
              </span>
              <Urgent>{flags.map((flag) => `. ${FLAG_LABELS[flag]}`).join('')}</Urgent>
            </p>
          ))}
          {refundable > 0 && <Link to="refund">Refund some or all</Link>}
        </Panel>
      )}
      <Panel title="Details">
        {(status === 'quoted' || status === 'working') && <DueDay commission={commission} />}
        <Person person={client} path={commissionPath(client.token)} />
        <Link to="record">The record, to print for a chargeback</Link>
      </Panel>
    </>
  );
}

export function CommissionPage({ commission }: CommissionProps): ReactNode {
  const { number, title, client, timeline } = commission;
  return (
    <AdminPage title={client.name} back={BACK_TO_BOARD}>
      <p className="quiet">{`Commission ${number}: ${title}`}</p>
      <ThreadLayout
        next={<NextSteps commission={commission} />}
        details={<Details commission={commission} />}
      >
        <Conversation person={client} timeline={timeline} />
      </ThreadLayout>
    </AdminPage>
  );
}
