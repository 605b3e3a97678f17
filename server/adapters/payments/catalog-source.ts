import type { NewItem } from '../../contract/transfers.ts';
import type { OnSkip, Sale } from './payments.ts';

export interface SourceCategory {
  id: string;
  name: string;
  imageUrl: string | null;
}

export interface SourceVariant {
  id: string;
  name: string;
  sku: string;
  /** In cents, at the shop's location. */
  price: number;
  /** In cents, from the `Sale price` attribute of the variation or else its item. */
  salePrice: number | null;
  /** In ounces, from the variation's `Weight` attribute. Null for an item's only variation. */
  weight: number | null;
  /** The address of the variation's first picture. */
  picture: string | null;
  tracked: boolean;
  soldOut: boolean;
  soldOutUntil: Date | null;
}

/** An item of the shop's location, with the variants that can be bought there. */
export interface SourceProduct {
  id: string;
  name: string;
  description: string;
  categoryIds: string[];
  images: { url: string; alt: string }[];
  variants: SourceVariant[];
  /** From custom attributes: inches, ounces, and the link as typed. */
  width: number | null;
  height: number | null;
  weight: number | null;
  paymentLink: string | null;
  /** Why it cannot be sold as a parcel, in words for the owner. */
  offSaleReason: string | null;
}

export interface CatalogTaxes {
  /** In percent: what is added to most of the taxed products, and what is included in their prices. */
  usualTax: number;
  includedRate: number;
  /** The variations that no tax is added to. */
  untaxedIds: string[];
  /** The taxes that would reach a line that is not in the catalogue. */
  customTaxIds: string[];
}

export interface SourceCatalog {
  categories: SourceCategory[];
  products: SourceProduct[];
  /** Objects that are there, but could not be read. */
  skippedIds: string[];
  taxes: CatalogTaxes;
  /** The taxes that most of the taxed products have. */
  usualTaxIds: string[];
}

/** What changed, by id. */
export interface SourceChanges<Value> {
  changed: Map<string, Value>;
  /** The time of the newest change, by the source's own clock. */
  newest: Date | null;
}

/** A line that Square may count: one that is paid, or one that is held and may be paid any moment. */
export type OpenSale = Omit<Sale, 'paidAt'> & { paidAt: Date | null };

export interface StockReading {
  /** Whole units in stock, for every id asked for. Negative when more were sold than there were. */
  counts: Map<string, number>;
  /** The counts as they will be once the paid sales that they surely lack are in them. */
  foreseen: Map<string, number>;
  /** True only if the counts are sure to include this sale. */
  includes(sale: OpenSale): boolean;
}

export interface SourceTax {
  id: string;
  name: string;
  percent: number;
}

/** A completed order of any channel, the shop's own included. */
export interface CompletedOrder {
  id: string;
  /** For a return, the orders that it is of. */
  returnsOf: string[];
  soldAt: Date;
  /** In cents. Negative for a return. */
  total: number;
  /** Part of the total. */
  tax: number;
  /** What it gave back, without tax. */
  returned: number;
  /** By variation. */
  units: Record<string, number>;
  /** Amounts are without tax. What came back has negative numbers. */
  lines: { variationId: string | null; quantity: number; amount: number }[];
  /** A fee is null until Square has said. */
  payments: { id: string; fee: number | null }[];
}

/** Units that a buyer brought back, and that she put in stock again. */
export interface RestockedReturn {
  variationId: string;
  quantity: number;
  at: Date;
}

/** Where products come from when they are not the shop's own. Fails only with a `ProviderError`. */
export interface CatalogSource {
  locationId: string;
  /** Each object as text, or null if it was deleted. Without `since`, every object that there is. */
  readCatalogChanges(
    since: Date | null,
    signal: AbortSignal,
  ): Promise<SourceChanges<string | null>>;
  /** Takes the texts of all the objects. */
  toCatalog(objects: string[], onSkip: OnSkip): SourceCatalog;
  readCountChanges(since: Date | null, signal: AbortSignal): Promise<SourceChanges<number>>;
  readStock(
    variationIds: string[],
    sales: OpenSale[],
    signal: AbortSignal,
    onSkip: OnSkip,
  ): Promise<StockReading>;
  /** The state that the location lies in. Null if it has no address. */
  readState(signal: AbortSignal): Promise<string | null>;
  /** Those that are on at the location. */
  listTaxes(signal: AbortSignal): Promise<SourceTax[]>;
  /** Only ever creates, and once for each key. Returns the item's id. */
  createItem(key: string, item: NewItem, signal: AbortSignal): Promise<string>;
  addPicture(key: string, itemId: string, jpeg: Buffer, signal: AbortSignal): Promise<void>;
  listCompletedOrders(since: Date, signal: AbortSignal, onSkip: OnSkip): Promise<CompletedOrder[]>;
  listRestockedReturns(
    variationIds: string[],
    since: Date,
    signal: AbortSignal,
    onSkip: OnSkip,
  ): Promise<RestockedReturn[]>;
}
