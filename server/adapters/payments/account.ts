export interface Location {
  id: string;
  merchantId: string;
  name: string;
  active: boolean;
  currency: string;
  takesCards: boolean;
}

export interface Subscription {
  id: string;
  url: string;
  enabled: boolean;
  events: string[];
}

export const WEBHOOK_EVENTS = [
  'payment.updated',
  'order.updated',
  'refund.updated',
  'catalog.version.updated',
  'inventory.count.updated',
  'dispute.created',
];

/** How the seller's account is set up. Fails only with a `ProviderError`. */
export interface Account {
  locations(signal: AbortSignal): Promise<Location[]>;
  /** Refused for an OAuth token, since webhooks belong to the application. */
  subscriptions(signal: AbortSignal): Promise<Subscription[]>;
  /** Empty if the service keeps it back. */
  signatureKey(subscriptionId: string, signal: AbortSignal): Promise<string>;
  /** Makes a subscription, or with an id turns that one on with these events. Returns its id. */
  subscribe(
    wanted: Pick<Subscription, 'url' | 'events'> & { id?: string },
    signal: AbortSignal,
  ): Promise<string>;
}

/** Of several for one address, the one that is on. */
export function findSubscription(all: Subscription[], url: string): Subscription | undefined {
  const ours = all.filter((subscription) => subscription.url === url);
  return ours.find(({ enabled }) => enabled) ?? ours[0];
}
