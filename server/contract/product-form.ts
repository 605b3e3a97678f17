import * as z from 'zod';
import { body, dollars, orBlank, requiredText, text, uuid } from './fields.ts';
import {
  DEFAULT_MAX_PER_PURCHASE,
  MAX_QUANTITY,
  PACKAGE_TYPES,
  UNTRACKED_STOCK,
} from './limits.ts';

const PRODUCT_STATUSES = ['draft', 'live', 'archived'] as const;
export type ProductStatus = (typeof PRODUCT_STATUSES)[number];
export const productStatus = z.enum(PRODUCT_STATUSES, 'status must be draft, live or archived');

export const MAX_VARIANTS = 250;
export const MAX_PICTURES = 50;
export const MAX_INCHES = 1000;
export const MAX_OUNCES = 10_000;
export const MAX_LENGTHS = { name: 255, description: 20_000, alt: 1000 };

function count(label: string, min: number, max: number): z.ZodType<number, string> {
  const message = `${label} must be a whole number from ${min} to ${max.toLocaleString('en-US')}`;
  return requiredText(label, 20)
    .regex(/^(\d+|\d{1,3}(,\d{3})+)$/, message)
    .transform((typed) => Number(typed.replaceAll(',', '')))
    .refine((value) => value >= min && value <= max, message);
}

function measure(label: string, max: number): z.ZodType<number, string> {
  const message = `${label} must be a number above 0 and up to ${max}, such as 2.5`;
  return requiredText(label, 30)
    .regex(/^\d*\.?\d+$/, message)
    .transform(Number)
    .refine((value) => value > 0 && value <= max, message);
}

/** Owners leave out the scheme. A path is a page of this shop. */
function isLink(typed: string): boolean {
  if (/^\/(?!\/)/.test(typed)) return true;
  const link = /^[a-z][a-z\d+-]*:/i.test(typed) ? typed : `https://${typed}`;
  return z.url({ protocol: /^https?$/, hostname: /\./ }).safeParse(link).success;
}

const BAD_DAY = 'Pick a day between the years 2000 and 2999';

/** On the owner's wall clock. Either part may be empty. */
const wallTime = z
  .object(
    {
      date: z.literal('').or(z.iso.date(BAD_DAY).startsWith('2', BAD_DAY)),
      time: z.literal('').or(z.iso.time({ precision: -1, error: 'Give a time such as 18:30' })),
    },
    'Send a date and a time',
  )
  .refine(({ date, time }) => date || !time, { path: ['date'], error: 'Pick the day too' });
export type WallTime = z.infer<typeof wallTime>;

/** An id that the product does not have yet stands for a new variant. */
const variantId = text('id', 36);
const salePrice = orBlank(dollars('Sale price'));
const flag = (name: string): z.ZodBoolean => z.boolean(`${name} must be true or false`);

const variant = z.object(
  {
    id: variantId,
    name: text('Variant name', MAX_LENGTHS.name),
    sku: text('SKU', MAX_LENGTHS.name),
    price: orBlank(dollars('Price')),
    salePrice,
    tracked: flag('tracked'),
    stock: orBlank(count('Stock', 0, UNTRACKED_STOCK - 1)),
  },
  'A variant must be an object',
);
export type VariantValues = z.output<typeof variant>;

/** What the shop owns of any product, Square's too. */
export const squareProductForm = body({
  status: productStatus,
  maxPerPurchase: count('Limit', 1, MAX_QUANTITY),
  width: orBlank(measure('Width', MAX_INCHES)),
  height: orBlank(measure('Height', MAX_INCHES)),
  weight: orBlank(measure('Weight', MAX_OUNCES)),
  packageType: z.enum(PACKAGE_TYPES, 'Pick a package type'),
  paymentLink: orBlank(
    text('Pre-order link', 2000).refine(isLink, 'Pre-order link must be a web address'),
  ),
  releaseAt: wallTime,
  saleStartsAt: wallTime,
  saleEndsAt: wallTime,
  mature: flag('mature'),
  variants: z.array(z.object({ id: variantId, salePrice })),
});
export type SquareProductValues = z.output<typeof squareProductForm>;

export const productForm = body({
  name: requiredText('Name', MAX_LENGTHS.name),
  description: text('Description', MAX_LENGTHS.description),
  categoryIds: z.array(uuid('A category'), 'categoryIds must be a list'),
  pictures: z
    .array(
      z.object({ url: requiredText('A picture', 4000), alt: text('Alt text', MAX_LENGTHS.alt) }),
      'pictures must be a list',
    )
    .max(MAX_PICTURES, `A product can have ${MAX_PICTURES} pictures at most`),
  ...squareProductForm.shape,
  variants: z
    .array(variant, 'variants must be a list')
    .min(1, 'A product needs at least one variant')
    .max(MAX_VARIANTS, `A product can have ${MAX_VARIANTS} variants at most`),
}).superRefine(({ status, variants }, context) => {
  for (const [index, { id, name, price }] of variants.entries()) {
    const refuse = (field: string, message: string): void =>
      context.addIssue({ code: 'custom', path: ['variants', index, field], message });
    if (price === null && status === 'live') refuse('price', 'A live product needs a price');
    if (!name && variants.length > 1) refuse('name', 'Name each variant, so buyers can choose');
    if (id && variants.findIndex((other) => other.id === id) < index) {
      refuse('id', 'This variant is listed twice');
    }
  }
});
export type ProductValues = z.output<typeof productForm>;

/** As typed: numbers and prices are text. */
export type ProductForm = z.input<typeof productForm>;
export type VariantForm = z.input<typeof variant>;

export const BLANK_VARIANT: VariantForm = {
  id: '',
  name: '',
  sku: '',
  price: '',
  salePrice: '',
  tracked: false,
  stock: '',
};

const NO_TIME = { date: '', time: '' };

export const BLANK_PRODUCT: ProductForm = {
  name: '',
  description: '',
  categoryIds: [],
  pictures: [],
  status: 'draft',
  maxPerPurchase: String(DEFAULT_MAX_PER_PURCHASE),
  width: '',
  height: '',
  weight: '',
  packageType: 'mailer',
  paymentLink: '',
  releaseAt: NO_TIME,
  saleStartsAt: NO_TIME,
  saleEndsAt: NO_TIME,
  mature: false,
  variants: [BLANK_VARIANT],
};
