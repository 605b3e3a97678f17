import type { CartItem } from '../../../contract/cart.ts';
import { MAX_CART_LINES } from '../../../contract/limits.ts';
import type { Deps } from '../../../platform/deps.ts';
import { ShopError } from '../../../platform/errors.ts';
import { type Line, mostAllowed, readStorefront, toLine, tooMany } from '../../catalog/index.ts';
import { readOwnHolds } from '../../stock/index.ts';
import { readCart } from './cart.ts';

// One guarded statement, so parallel adds neither get lost nor pass the limit together.
// It gives the whole cart, or no rows when the guard refused.
const ADD_LINE = `
  with others as (
    select variant_id, quantity, added_at from cart_items where cart_id = $1 and variant_id <> $2
  ), added as (
    insert into cart_items (cart_id, variant_id, quantity)
    select $1, $2, $3::int where $3::int <= $4::int and (select count(*) from others) < ${MAX_CART_LINES}
    on conflict (cart_id, variant_id) do update
      set quantity = cart_items.quantity + excluded.quantity, changed_at = now()
      where cart_items.quantity + excluded.quantity <= $4::int
    returning variant_id, quantity, added_at
  )
  select variant_id as product, quantity
  from (table others union all table added) as lines
  where exists (table added)
  order by added_at`;

async function tryAdd(
  { db }: Deps,
  cartId: string,
  line: Line,
  ownHold = 0,
): Promise<CartItem[] | null> {
  const values = [cartId, line.variant.id, line.quantity, mostAllowed(line, ownHold)];
  const { rows } = await db.$client.query<CartItem>({ name: 'add_line', text: ADD_LINE, values });
  return rows.length > 0 ? rows : null;
}

export async function addToCart(deps: Deps, cartId: string, item: CartItem): Promise<CartItem[]> {
  const line = toLine((await readStorefront(deps)).byId.get(item.product), item);
  const added = await tryAdd(deps, cartId, line);
  if (added) return added;

  // Rare enough not to be looked up first: what is missing may be in the buyer's own checkout.
  const ownHold = (await readOwnHolds(deps.db, cartId)).get(line.variant.id);
  const addedWithHold = ownHold ? await tryAdd(deps, cartId, line, ownHold) : null;
  if (addedWithHold) return addedWithHold;

  const cart = await readCart(deps.db, cartId);
  const inCart = cart.find(({ product }) => product === line.variant.id)?.quantity ?? 0;
  if (inCart === 0 && cart.length >= MAX_CART_LINES) {
    throw new ShopError('OVER_LIMIT', `A cart holds at most ${MAX_CART_LINES} different products`);
  }
  throw tooMany({ ...line, quantity: inCart + line.quantity }, ownHold);
}
