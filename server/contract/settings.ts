import * as z from 'zod';
import { cents, requiredText, webAddress } from './fields.ts';
import { PACKAGE_TYPES } from './limits.ts';

const aboutLink = z.object({ label: requiredText('Label', 40), url: webAddress('Link') });

const fixedQuestion = z.object({
  question: requiredText('Question', 200),
  answer: requiredText('Answer', 2000),
});

const uploadedPicture = z.string().regex(/^\/media\/[\da-f-]{36}\/\d+\.webp$/, 'Upload a picture');
const uploadedSound = z.string().regex(/^\/media\/[\da-f-]{36}\/sound\.\w{3}$/, 'Upload a sound');

function isTimeZone(timeZone: string): boolean {
  try {
    new Intl.DateTimeFormat('en-US', { timeZone });
    return true;
  } catch {
    return false;
  }
}

const amount = cents.min(0);

export const MAX_MELTDOWN_PICTURES = 12;

/** What every visitor's browser gets. A picture or sound that is not set is the built-in one. */
export const publicSettings = z.object({
  title: requiredText('Title', 60),
  artistName: requiredText('Artist name', 60),
  secretQuestion: requiredText('Secret question', 200),
  timeZone: requiredText('Time zone', 60).refine(
    isTimeZone,
    'Pick a time zone, such as America/Chicago',
  ),
  ageGate: z.boolean(),
  ageGateExit: webAddress('Exit link'),
  aboutLinks: z.array(aboutLink).length(4),
  aboutPicture: uploadedPicture.nullable(),
  ivBagPicture: uploadedPicture.nullable(),
  bandagePicture: uploadedPicture.nullable(),
  bandageTrack: uploadedSound.nullable(),
  meltdownPictures: z
    .array(uploadedPicture)
    .max(MAX_MELTDOWN_PICTURES, `The meltdown takes ${MAX_MELTDOWN_PICTURES} pictures at most`),
  meltdownClip: uploadedSound.nullable(),
  fixedQuestions: z.array(fixedQuestion).length(5),
  /** The subtotal from which shipping costs nothing. */
  freeShippingFrom: amount.nullable(),
});

/** Too long to send with every page. */
export const policies = z.object({
  shippingPolicy: requiredText('Shipping policy', 10_000),
  refundPolicy: requiredText('Refund policy', 10_000),
});
export type Policies = z.infer<typeof policies>;

/** As they are stored. Amounts are in cents. */
export const settingsSchema = publicSettings.extend({
  ...policies.shape,
  rateTable: z.record(z.enum(PACKAGE_TYPES), z.object({ first: amount, further: amount })),
  /** For orders wholly from one category. The weight includes the envelope. */
  letterRate: z.object({ cost: amount, maxOunces: z.number(), categoryId: z.string() }).nullable(),
  /** She has saved the rates on a page that warns of low ones. */
  postageConfirmed: z.boolean(),
  /** With none, `squareTaxes` decides whether Square's catalogue adds its own. */
  taxRates: z.array(z.object({ state: z.string(), percent: z.number() })),
  squareTaxes: z.boolean(),
  squareItemsStartAsDrafts: z.boolean(),
});
export type Settings = z.infer<typeof settingsSchema>;
export type RateTable = Settings['rateTable'];

export const settingsReply = z
  .object({
    settings: settingsSchema,
    hasCarrier: z.boolean().describe('USPS gives the prices, so the rate table is a fallback'),
    ownProducts: z.int().describe("How many products on sale Square's taxes do not reach"),
  })
  .meta({ id: 'SettingsReply' });
export type SettingsReply = z.infer<typeof settingsReply>;
