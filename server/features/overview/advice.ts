import type { Trouble } from '../../contract/overview.ts';
import type { Deps } from '../../platform/deps.ts';
import type { Service } from '../../platform/outages.ts';

type Wording = Pick<Trouble, 'title' | 'advice'>;

interface Outage extends Wording {
  /** The note of a service that was switched off is never cleared by a success. */
  isUsed: (deps: Deps) => boolean;
  /** Jobs that fail with it, and so need no notice of their own meanwhile. */
  jobs?: string[];
}

const usesSquare = ({ payments }: Deps): boolean => payments.mode !== 'demo';

export const OUTAGES: Record<Service, Outage> = {
  'Square checkout': {
    title: 'Buyers cannot pay',
    advice:
      'Square did not make the last payment page. Try a checkout yourself. If it fails too, check SQUARE_ACCESS_TOKEN and SQUARE_LOCATION_ID.',
    isUsed: usesSquare,
  },
  'Square sync': {
    title: 'Changes in Square are not arriving',
    advice:
      'The shop shows the last products and counts it saw, and asks again every five minutes. If this lasts, check SQUARE_ACCESS_TOKEN.',
    isUsed: ({ catalogSource }) => catalogSource !== null,
    jobs: ['sync_catalog'],
  },
  'Square orders': {
    title: 'Square has not heard that an order is finished',
    advice:
      "It may still show as open in Square's dashboard. The buyer's page here is right, and you need not ship again.",
    isUsed: usesSquare,
    jobs: ['complete_order'],
  },
  'Square refunds': {
    title: 'Square is not answering about refunds',
    advice:
      "The shop keeps asking, and never sends a refund twice. Do not repeat one in Square's dashboard.",
    isUsed: usesSquare,
    jobs: ['sweep_refunds', 'poll_refunds'],
  },
  'Square restock': {
    title: "Refunded items are not back in Square's count",
    advice: 'The shop tries again every minute, so do not add them there yourself.',
    isUsed: usesSquare,
  },
  'USPS prices': {
    title: 'USPS is not giving prices',
    advice:
      'Buyers pay your rate table meanwhile, so see that it is right in Settings. If this lasts, check USPS_CLIENT_ID, USPS_CLIENT_SECRET and your quota.',
    isUsed: ({ carrier }) => carrier !== null,
  },
  'USPS address check': {
    title: 'USPS is not checking addresses',
    advice:
      'They are taken as typed, so look them over before you ship. If USPS has not licensed you for this, unset USPS_CHECK_ADDRESSES.',
    isUsed: ({ config }) => config.usps?.checkAddresses === true,
  },
  'File store': {
    title: 'Pictures cannot be saved or shown',
    advice: 'Check that the file store is running and has room.',
    isUsed: () => true,
  },
  Mail: {
    title: 'The mail server is not taking mail',
    advice: 'Selling goes on, but receipts are waiting. If this lasts, check SMTP_URL.',
    isUsed: ({ mailer }) => mailer !== null,
    jobs: ['send_mail'],
  },
};

const JOBS: Partial<Record<string, Wording>> = {
  send_mail: {
    title: 'Some mail has not been sent',
    advice: 'A buyer may be missing a receipt or a tracking number.',
  },
  complete_order: {
    title: 'An order is still open in Square',
    advice: "It is finished here, but Square's dashboard may not say so.",
  },
  sync_refund: {
    title: 'A refund could not be checked with Square',
    advice: "A refund may be missing here. Compare your orders with Square's dashboard.",
  },
  sync_order: {
    title: 'An order could not be checked with Square',
    advice: "A payment may be missing here. Compare your orders with Square's dashboard.",
  },
};

export function describeJob(name: string): Wording {
  const advice = 'If this lasts, run "dungeon-shop doctor" on the server.';
  return JOBS[name] ?? { title: `A chore failed: ${name.replaceAll('_', ' ')}`, advice };
}
