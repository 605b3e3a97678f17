import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import type { Address } from '../../../../../server/contract/address.ts';
import type { CartItem } from '../../../../../server/contract/cart.ts';
import type { ShippingReply } from '../../../../../server/contract/checkout.ts';
import { api } from '../../../lib/api.ts';
import { notify } from '../../../lib/notify.ts';

export interface Quote {
  address: Address;
  /** In cents. */
  cost: number;
  serviceName: string;
  /** The quoted items, as JSON. */
  parcel: string;
}

export interface Shipping {
  quote: Quote | null;
  /** The last address sent, kept for the panel when its quote is dropped. */
  address: Address | undefined;
  isPanelOpen: boolean;
  isCalculating: boolean;
  openPanel: () => void;
  closePanel: () => void;
  calculate: (address: Address) => void;
  /** Takes the figure that the server gave at checkout. */
  correctCost: (cost: number) => void;
}

function fetchRate(addressTo: Address, items: CartItem[]): Promise<ShippingReply> {
  const [first, ...others] = items;
  const contents =
    first && others.length === 0 ? { itemId: first.product, quantity: first.quantity } : { items };
  return api('POST /shipping/calculateShippingRate', { body: { addressTo, ...contents } });
}

/** A shipping quote for `items`, which lasts until they or the address change. */
export function useShipping(items: CartItem[]): Shipping {
  const parcel = JSON.stringify(items);
  const [quote, setQuote] = useState<Quote | null>(null);
  const [isPanelOpen, setPanelOpen] = useState(false);
  if (quote && quote.parcel !== parcel) setQuote(null);

  const rate = useMutation({
    async mutationFn(address: Address) {
      setQuote(null);
      const reply = await fetchRate(address, items);
      if (!reply.isValid) return null;
      return { address, parcel, cost: reply.shippingCost, serviceName: reply.serviceName };
    },
    onSuccess(fresh) {
      if (!fresh) {
        notify.error('Invalid address. Please check the details and try again.');
        return;
      }
      setQuote(fresh);
      setPanelOpen(false);
      notify.success(`Shipping cost calculated: ${fresh.serviceName}`);
    },
    onError: (error) => notify.failure(error, 'Error calculating shipping cost. Please try again.'),
  });

  return {
    quote,
    address: rate.variables,
    isPanelOpen,
    isCalculating: rate.isPending,
    openPanel: () => setPanelOpen(true),
    closePanel: () => setPanelOpen(false),
    calculate: rate.mutate,
    correctCost: (cost) => setQuote((current) => current && { ...current, cost }),
  };
}
