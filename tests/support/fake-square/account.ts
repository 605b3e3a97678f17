import { z } from 'zod';
import type { Call } from '../fake-service/service.ts';
import { page, parse, refuse } from './protocol.ts';
import { newId, type State } from './state.ts';
import { SIGNATURE_KEY } from './webhooks.ts';

export const accountRoutes = {
  locations: 'GET /v2/locations',
  subscriptions: 'GET /v2/webhooks/subscriptions',
  subscription: 'GET /v2/webhooks/subscriptions/:id',
  addSubscription: 'POST /v2/webhooks/subscriptions',
  updateSubscription: 'PUT /v2/webhooks/subscriptions/:id',
};

const wanted = z.strictObject({
  name: z.string().max(64),
  enabled: z.boolean(),
  notification_url: z.url({ protocol: /^https$/ }),
  event_types: z.array(z.string()).min(1),
});

export function accountApi({ account }: State, id: string, query: Call['query'], body: unknown) {
  const { locations, subscriptions } = account;
  return {
    locations: () => ({ locations }),
    /** One to a page, and as with Square, without their keys. */
    subscriptions() {
      const listed = subscriptions
        .filter(({ enabled }) => enabled || query.include_disabled === 'true')
        .map((subscription) => ({ ...subscription, signature_key: undefined }));
      return page('subscriptions', listed, 1, query.cursor);
    },
    addSubscription() {
      const { subscription } = parse(
        z.strictObject({ idempotency_key: z.string().max(45), subscription: wanted }),
        body,
      );
      subscriptions.push({ ...subscription, id: newId('wbhk'), signature_key: SIGNATURE_KEY });
      return { subscription: subscriptions.at(-1) };
    },
    updateSubscription() {
      const { subscription } = parse(z.strictObject({ subscription: wanted }), body);
      return {
        subscription: Object.assign(
          subscriptions.find((each) => each.id === id) ?? refuse(404),
          subscription,
        ),
      };
    },
    subscription: () => ({
      subscription: subscriptions.find((each) => each.id === id) ?? refuse(404),
    }),
  };
}

/** Adds a webhook as the Developer Console would. Only `webhooks.sendTo` makes it deliver. */
export function subscribe({ account }: State, url: string) {
  account.subscriptions.push({
    id: newId('wbhk'),
    enabled: true,
    notification_url: url,
    event_types: [
      'payment.updated',
      'order.updated',
      'refund.updated',
      'catalog.version.updated',
      'inventory.count.updated',
    ],
    signature_key: SIGNATURE_KEY,
  });
}
