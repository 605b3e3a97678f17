import type { OnSkip, Sale } from './payments.ts';

export interface SourceCategory {
  id: string;
  name: string;
  imageUrl: string | null;
}

export interface SourceVariant {
  id: string;
  name: string;
  /** In cents, at the shop's location. */
  price: number;
  /** In cents, from the `Sale price` attribute of the variation or else its item. */
  salePrice: number | null;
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

export interface SourceCatalog {
  categories: SourceCategory[];
  products: SourceProduct[];
  /** Objects that are there, but could not be read. */
  skippedIds: string[];
}

/** Where products come from when they are not the shop's own. Fails only with a `ProviderError`. */
export interface CatalogSource {
  /** Every page of it, or an error. */
  readCatalog(signal: AbortSignal, onSkip: OnSkip): Promise<SourceCatalog>;
  /** Whole units in stock, for every id asked for. Negative when more were sold than there were. */
  readCounts(
    variationIds: string[],
    signal: AbortSignal,
    onSkip: OnSkip,
  ): Promise<Map<string, number>>;
  /** The line ids of those sales that any count read from now on is sure to include. */
  findCountedSales(sales: Sale[], signal: AbortSignal): Promise<string[]>;
  /** Those sales that no count read so far can have included. */
  findWaitingSales(sales: Sale[], signal: AbortSignal): Promise<Sale[]>;
}
