import * as z from 'zod';
import { requiredText, webAddress } from './fields.ts';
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

const cents = z.int().min(0);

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
  freeShippingFrom: cents.nullable(),
});
export type PublicSettings = z.infer<typeof publicSettings>;

/** Too long to send with every page. */
export const policies = z.object({
  shippingPolicy: requiredText('Shipping policy', 10_000),
  refundPolicy: requiredText('Refund policy', 10_000),
});
export type Policies = z.infer<typeof policies>;

/** As they are stored. Amounts are in cents. */
export const settingsSchema = publicSettings.extend({
  ...policies.shape,
  rateTable: z.record(z.enum(PACKAGE_TYPES), z.object({ first: cents, further: cents })),
  /** For orders wholly from one category. The weight includes the envelope. */
  letterRate: z.object({ cost: cents, maxOunces: z.number(), categoryId: z.string() }).nullable(),
  /** With none, Square's catalogue decides the tax. */
  taxRates: z.array(z.object({ state: z.string(), percent: z.number() })),
});
export type Settings = z.infer<typeof settingsSchema>;
export type RateTable = Settings['rateTable'];

export interface SettingsReply {
  settings: Settings;
  /** Whether USPS gives the prices, which makes the rate table a fallback. */
  hasCarrier: boolean;
  /** How many products on sale are beyond the reach of Square's catalogue taxes. */
  ownProducts: number;
}
