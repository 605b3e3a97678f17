export const FORMAT_NAMES = {
  shopify: 'Shopify export',
  etsy: 'Etsy listings',
  square: 'Square item library',
  bigcartel: 'Big Cartel products',
  sheet: 'Product sheet',
};
export type ImportFormat = keyof typeof FORMAT_NAMES;

export interface ImportProblem {
  /** As a spreadsheet numbers it. In JSON, the product's place in the list, from 1. */
  row: number;
  message: string;
}

/** Null stands for what the file does not say. */
export interface ReportedVariant {
  name: string;
  priceCents: number | null;
  salePriceCents: number | null;
  stock: number | null;
}

export const IMPORT_ACTIONS = ['create', 'update', 'unchanged', 'skip'] as const;
export type ImportAction = (typeof IMPORT_ACTIONS)[number];

export interface ReportedProduct {
  row: number;
  name: string;
  category: string | null;
  variants: ReportedVariant[];
  action: ImportAction;
  /** What an update changes, or why the product is skipped. */
  reasons: string[];
  /** Null while the shop has no such product. */
  id: string | null;
  /** A draft that has all its prices and counts. */
  canPublish: boolean;
}

export interface ImportReport {
  format: ImportFormat;
  products: ReportedProduct[];
  problems: ImportProblem[];
  /** How many are added to products. */
  pictures: number;
}

export interface CopyProgress {
  waiting: number;
  copied: number;
  failed: number;
  /** The first hundred. */
  failures: { productId: string; name: string; url: string; reason: string }[];
}
