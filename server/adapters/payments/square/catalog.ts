import { toCents } from '../../../rules/money.ts';
import type {
  SourceCatalog,
  SourceCategory,
  SourceProduct,
  SourceVariant,
} from '../catalog-source.ts';
import {
  catalogObject,
  type Envelope,
  type Item,
  numberAttribute,
  textAttribute,
  type Variation,
} from './catalog-objects.ts';
import type { SquareApi } from './client.ts';
import { webUrl } from './fields.ts';
import { readAllPages } from './paging.ts';

const UNNAMED = 'Untitled';
const RESTAURANT_CATEGORIES = ['MENU_CATEGORY', 'KITCHEN_CATEGORY'];

interface Lookups {
  locationId: string;
  images: Map<string, { url: string; caption: string }>;
  categories: Map<string, SourceCategory>;
}

function isPresent(object: Envelope, locationId: string): boolean {
  if (object.isDeleted) return false;
  return object.presentAtAllLocations === false
    ? object.presentAtLocationIds.includes(locationId)
    : !object.absentAtLocationIds.includes(locationId);
}

function toVariant(variation: Variation, item: Item, locationId: string): SourceVariant | null {
  const data = variation.itemVariationData;
  const here = data.locationOverrides.find((override) => override.locationId === locationId);
  const price = here?.priceMoney ?? data.priceMoney;
  if (!isPresent(variation, locationId) || data.sellable === false) return null;
  if (price == null || (here?.pricingType ?? data.pricingType) === 'VARIABLE_PRICING') return null;
  const salePrice = toCents(numberAttribute('Sale price', [variation, item]) ?? 0);
  return {
    id: variation.id,
    name: data.name,
    price,
    salePrice: salePrice > 0 && salePrice < price ? salePrice : null,
    tracked: here?.trackInventory ?? data.trackInventory ?? false,
    soldOut: here?.soldOut ?? false,
    soldOutUntil: here?.soldOutValidUntil ?? null,
  };
}

function toProduct(item: Item, { locationId, images, categories }: Lookups): SourceProduct | null {
  const data = item.itemData;
  if (!isPresent(item, locationId) || data.isArchived) return null;
  const forSale = data.variations
    .toSorted((a, b) => (a.itemVariationData.ordinal ?? 0) - (b.itemVariationData.ordinal ?? 0))
    .flatMap((variation) => {
      const variant = toVariant(variation, item, locationId);
      return variant ? [{ variation, variant }] : [];
    });
  if (forSale.length === 0) return null;

  const name = data.name || UNNAMED;
  const variations = forSale.map(({ variation }) => variation);
  const variationImageIds = variations.flatMap((variation) => variation.itemVariationData.imageIds);
  const itemFirst = [item, ...variations];
  return {
    id: item.id,
    name,
    description: data.descriptionPlaintext || data.description,
    categoryIds: [...new Set(data.categories.map(({ id }) => id))].filter((id) =>
      categories.has(id),
    ),
    images: [...new Set([...data.imageIds, ...variationImageIds])]
      .flatMap((id) => images.get(id) ?? [])
      .map(({ url, caption }) => ({ url, alt: caption || name })),
    variants: forSale.map(({ variant }) => variant),
    width: numberAttribute('Width', itemFirst),
    height: numberAttribute('Height', itemFirst),
    weight: numberAttribute('Weight', itemFirst),
    paymentLink: textAttribute('Payment link', itemFirst),
  };
}

export async function readCatalog(api: SquareApi): Promise<SourceCatalog> {
  const rows = await readAllPages(api, {
    name: 'list catalogue',
    key: 'objects',
    row: catalogObject,
    send: async (sdk, cursor, options) =>
      (await sdk.catalog.list({ types: 'ITEM,CATEGORY,IMAGE', cursor }, options)).response,
  });
  // An edit made while we page can show an object twice.
  const objects = [...new Map(rows.map((row) => [row.id, row])).values()].filter(
    (object) => !object.isDeleted,
  );

  const images: Lookups['images'] = new Map(
    objects
      .filter((object) => object.type === 'IMAGE')
      .filter(({ imageData }) => webUrl.safeParse(imageData.url).success)
      .map(({ id, imageData }) => [id, imageData]),
  );
  const categories: Lookups['categories'] = new Map(
    objects
      .filter((object) => object.type === 'CATEGORY')
      .filter(
        ({ categoryData }) => !RESTAURANT_CATEGORIES.includes(categoryData.categoryType ?? ''),
      )
      .map(({ id, categoryData: { name, imageIds } }) => {
        const imageUrl = imageIds.map((imageId) => images.get(imageId)?.url).find(Boolean) ?? null;
        return [id, { id, name: name || UNNAMED, imageUrl }];
      }),
  );
  const products = objects
    .filter((object) => object.type === 'ITEM')
    .flatMap((item) => toProduct(item, { locationId: api.locationId, images, categories }) ?? []);
  return { categories: [...categories.values()], products };
}
