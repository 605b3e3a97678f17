import { afterAll, beforeAll, beforeEach, expect, test, vi } from 'vitest';
import { type ProductEditor, productEditor } from '../support/product-editor.ts';
import { saveForm } from '../support/settings.ts';
import { shopper } from '../support/shopper.ts';
import { type SquareShop, startSquareShop } from '../support/square-shop.ts';

let shop: SquareShop;
let square: SquareShop['square'];
let editor: ProductEditor;
beforeAll(async () => {
  shop = await startSquareShop();
  square = shop.square;
  editor = await productEditor(shop);
});
// The SDK warns about each malformed object that it lets through.
beforeEach(() => void vi.spyOn(console, 'warn').mockImplementation(() => {}));
afterAll(() => shop.close());

const onSale = async () => (await shopper(shop).items()).map(({ name }) => name);
const listed = async (q: string) => (await editor.read('/products', { q })).products[0];
const troubles = async () => (await editor.read('/overview')).troubles;

function withModifier(list: object, info: object) {
  const modifier_list_id = square.addModifierList(list);
  const unset = { min_selected_modifiers: -1, max_selected_modifiers: -1 };
  return { data: { modifier_list_info: [{ modifier_list_id, enabled: true, ...unset, ...info }] } };
}

test.each([
  ['a gift card', () => ({ price: null, data: { product_type: 'GIFT_CARD' } }), 'gift card'],
  ['an appointment', () => ({ data: { product_type: 'APPOINTMENTS_SERVICE' } }), 'appointment'],
  ['a donation', () => ({ data: { product_type: 'DONATION' } }), 'donation'],
  ['a kind not yet invented', () => ({ data: { product_type: 'HOLOGRAM' } }), 'cannot be posted'],
  ['a $0 item', () => ({ price: 0 }), 'above $0'],
  ['a required modifier', () => withModifier({}, { min_selected_modifiers: 1 }), 'modifier'],
  ['a list that requires one', () => withModifier({ min_selected_modifiers: 1 }, {}), 'modifier'],
])('%s stays off sale, and the back office says why', async (name, options, reason) => {
  square.addItem({ name, ...options() });
  await shop.sync();
  const product = await listed(name);
  expect(await onSale()).not.toContain(name);
  expect(product).toMatchObject({ path: null, offSaleReason: expect.stringContaining(reason) });
  await shopper(shop).purchase(product.id).expect(404);
  await editor.save(await editor.open(product.id), { maxPerPurchase: '2' }).expect(200);
});

test('an optional modifier is no obstacle, and an item that is mended goes on sale', async () => {
  square.addItem({
    name: 'Optional',
    ...withModifier({ min_selected_modifiers: 1 }, { min_selected_modifiers: 0 }),
  });
  const { id } = square.addItem({ name: 'Mended', price: 0 });
  await shop.sync();
  square.editItem(id, (_, { item_variation_data: data }) => (data.price_money!.amount = 500));
  await shop.sync();
  expect(await onSale()).toEqual(expect.arrayContaining(['Optional', 'Mended']));
});

test('an object of an unexpected shape is skipped and reported, and what it was stays', async () => {
  const category = square.addCategory('Relics');
  const known = await shop.offer({ name: 'Known', stock: 5, categories: [category] });
  square.editItem(
    known.itemId,
    (_, { item_variation_data: data }) => (data.price_money.amount = -1),
  );
  square.renameCategory(category, 7);
  square.setCount(known.variationId, 4);
  const odd = square.addItem({
    name: 'Odd',
    variations: [{ data: { price_money: { amount: 5, currency: 'EUR' } } }],
  });
  square.addItem({ name: 'Sound', categories: [category] });
  await shop.sync();

  const relics = await shopper(shop).items('relics');
  expect(relics).toMatchObject([{ name: 'Known', stock: 4 }, { name: 'Sound' }]);
  expect(await troubles()).toMatchObject([
    { advice: expect.stringContaining(`Known, ${category}, Odd`) },
  ]);
  for (const id of [known.itemId, odd.id, category]) square.remove(id);
  await shop.sync();
  expect(await troubles()).toEqual([]);
});

test('with the setting on, new items start as drafts', async () => {
  await shop.offer({ name: 'Before' });
  const { settings } = await editor.read('/settings');
  await saveForm(editor.api, 'shop', { ...settings, squareItemsStartAsDrafts: true }).expect(200);
  await shop.offer({ name: 'After' });
  expect([(await listed('Before')).status, (await listed('After')).status]).toEqual([
    'live',
    'draft',
  ]);
});
