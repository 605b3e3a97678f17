import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { Cart, CartItem } from '../../../../../server/contract/cart.ts';
import { api } from '../../../lib/api.ts';
import { queryClient } from '../../../lib/query-client.ts';
import { clearStoredCart, storeCart, storedCartId, storedItems } from './cart-storage.ts';

const CART_KEY = ['cart'];

async function fetchItems(): Promise<CartItem[]> {
  const cartId = storedCartId();
  if (!cartId) return [];
  const cart = await api('GET /getCart', { query: { cartId } });
  storeCart(cart);
  return cart.items;
}

export function useCart(): UseQueryResult<CartItem[]> {
  return useQuery({ queryKey: CART_KEY, queryFn: fetchItems, placeholderData: storedItems });
}

export function countUnits(items: CartItem[]): number {
  return items.reduce((sum, item) => sum + item.quantity, 0);
}

/** Shows the cart that a change returned, and cancels any older fetch. */
export async function showCart(cart: Cart): Promise<void> {
  await queryClient.cancelQueries({ queryKey: CART_KEY });
  storeCart(cart);
  queryClient.setQueryData(CART_KEY, cart.items);
}

export function deleteCart(cartId: string): Promise<Cart> {
  return api('DELETE /deleteCartFromFirestore', { body: { cartId } });
}

export function forgetCart(): void {
  clearStoredCart();
  void queryClient.invalidateQueries();
}

/** Deletes the cart from this browser and from the server. */
export function deletePaidCart(cartId: string): void {
  if (cartId === storedCartId()) forgetCart();
  // If this fails, the server sweeps the cart once it has been idle.
  deleteCart(cartId).catch(() => undefined);
}

/** A change in another tab may be a payment, which also moves stock and ends a hold. */
export function followOtherTabs(): void {
  window.addEventListener('storage', () => void queryClient.invalidateQueries());
}
