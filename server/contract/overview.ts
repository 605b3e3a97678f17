export interface LowStock {
  productId: string;
  variantId: string;
  name: string;
  /** Empty when the product has only one variant. */
  variantName: string;
  left: number;
}

/** Something that is failing, in words for the owner. */
export interface Trouble {
  title: string;
  advice: string;
  /** The latest error, for whoever runs the server. */
  detail: string;
  since: string;
  /** Whether it is background work, which can be tried again at once. */
  canRetry: boolean;
}

export type SetupStep =
  'name' | 'email' | 'about' | 'product' | 'shipping' | 'tax' | 'policies' | 'mail' | 'payments';

export interface Overview {
  waiting: Record<'toShip' | 'flagged' | 'questions' | 'reports', number>;
  lowStock: LowStock[];
  /** The shop's own products on sale, until the owner has decided about tax. */
  untaxedProducts: number;
  troubles: Trouble[];
  /** Which steps are done. Null once all are, or the shop has made a real sale. */
  setup: Record<SetupStep, boolean> | null;
}

export interface SalesDay {
  /** As `2026-11-01`, in the owner's time zone. */
  date: string;
  orders: number;
  /** In cents: what that day's orders paid, less what has been refunded of them since. */
  net: number;
}

export interface Sales {
  days: SalesDay[];
  bestSellers: { productId: string; name: string; units: number; /** In cents. */ net: number }[];
}
