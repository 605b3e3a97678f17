import * as z from 'zod';
import { requiredText, text } from './fields.ts';
import { ADDRESS_LIMITS } from './limits.ts';

/** The states, DC, the territories and the military post offices, as USPS codes them. */
export const STATE_CODES: readonly string[] = `
  AL AK AZ AR CA CO CT DE FL GA HI ID IL IN IA KS KY LA ME MD MA MI MN MS MO MT NE NV NH NJ
  NM NY NC ND OH OK OR PA RI SC SD TN TX UT VT VA WA WV WI WY DC AA AE AP AS FM GU MH MP PR PW VI`
  .trim()
  .split(/\s+/);

/** Lets a too-long state or ZIP code get its own message instead of one about length. */
const GENEROUS = 100;

export const address = z.object(
  {
    street: requiredText('Street', ADDRESS_LIMITS.street),
    street2: text('Second line', ADDRESS_LIMITS.street).optional(),
    city: requiredText('City', ADDRESS_LIMITS.city),
    state: requiredText('State', GENEROUS, 'State is required for US addresses')
      .toUpperCase()
      .refine((state) => STATE_CODES.includes(state), "That's not a state (e.g., CA)"),
    zip: requiredText('ZIP Code', GENEROUS, 'ZIP Code is required for US addresses').regex(
      /^\d{5}(-\d{4})?$/,
      'Give a legit ZIP code',
    ),
    country: requiredText('Country', GENEROUS)
      .toUpperCase()
      .refine((country): boolean => country === 'US', 'We only ship within the US'),
  },
  'An address is required, with street, city, state, zip and country',
);
export type Address = z.infer<typeof address>;

/** As stored. Square's page lets a buyer leave parts out, or go abroad. */
export const storedAddress = z
  .object({
    street: z.string(),
    street2: z.string().optional(),
    city: z.string(),
    state: z.string(),
    zip: z.string(),
    country: z.string(),
  })
  .meta({ id: 'Address' });
