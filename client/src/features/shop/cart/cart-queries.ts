import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { Cart, CartItem } from '../../../../../server/contract/cart.ts';
import { api } from '../../../lib/api.ts';
import { queryClient } from '../../../lib/query-client.ts';
import { clearStoredCart, mirrorCart, storedCartId, storedItems } from './cart-storage.ts';

const CART_KEY = ['cart'];

async function fetchItems(): Promise<CartItem[]> {
  const cartId = storedCartId();
  if (!cartId) return [];
  const cart = await api<Cart>('/getCart', { query: { cartId } });
  mirrorCart(cart);
  return cart.items;
}

export function useCart(): UseQueryResult<CartItem[]> {
  return useQuery({ queryKey: CART_KEY, queryFn: fetchItems, placeholderData: storedItems });
}

export function countUnits(items: CartItem[]): number {
  return items.reduce((sum, item) => sum + item.quantity, 0);
}

/** Shows the cart that a change returned, and drops any older read still on its way. */
export async function adoptCart(cart: Cart): Promise<void> {
  await queryClient.cancelQueries({ queryKey: CART_KEY });
  mirrorCart(cart);
  queryClient.setQueryData(CART_KEY, cart.items);
}

export function deleteCart(cartId: string): Promise<Cart> {
  return api<Cart>('/deleteCartFromFirestore', { method: 'DELETE', body: { cartId } });
}

export function forgetCart(): void {
  clearStoredCart();
  void queryClient.invalidateQueries();
}

/** Ends a cart that has been paid for. */
export function retireCart(cartId: string): void {
  if (cartId === storedCartId()) forgetCart();
  // If this fails, the server sweeps the cart once it has been idle.
  deleteCart(cartId).catch(() => undefined);
}

/** A change in another tab may be a payment, which also moves stock and ends a hold. */
export function followOtherTabs(): void {
  window.addEventListener('storage', () => void queryClient.invalidateQueries());
}
