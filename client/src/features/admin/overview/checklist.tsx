import type { ReactNode } from 'react';
import type { SetupStep } from '../../../../../server/contract/overview.ts';
import { Icon } from '../../../ui/icon.tsx';
import { Row, Rows } from '../ui/rows.tsx';

const STEPS: { step: SetupStep; title: string; to?: string; how?: string }[] = [
  { step: 'name', title: 'Name your shop', to: '/admin/settings/shop' },
  { step: 'email', title: 'Give your email address', to: '/admin/settings/login' },
  { step: 'about', title: 'Write your About page', to: '/about' },
  { step: 'product', title: 'List a product', to: '/admin/products' },
  { step: 'shipping', title: 'Confirm your postage', to: '/admin/settings/shipping' },
  { step: 'tax', title: 'Choose how sales tax works', to: '/admin/settings/tax' },
  { step: 'policies', title: 'Read and save your policies', to: '/admin/settings/policies' },
  {
    step: 'mail',
    title: 'Send receipts by mail',
    how: 'Set SMTP_URL and MAIL_FROM on the server.',
  },
  {
    step: 'payments',
    title: 'Take real money',
    how: 'Set the SQUARE_ settings on the server, for production.',
  },
];

export function Checklist({ done }: { done: Record<SetupStep, boolean> }): ReactNode {
  const left = STEPS.filter(({ step }) => !done[step]);
  return (
    <>
      <h2>{`Setting up: ${STEPS.length - left.length} of ${STEPS.length} done`}</h2>
      <Rows>
        {left.map(({ step, title, to, how }) => (
          <Row key={step} title={title} to={to} end={to && <Icon name="right" />}>
            {how}
          </Row>
        ))}
      </Rows>
    </>
  );
}
