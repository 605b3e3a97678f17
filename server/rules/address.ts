const STATES = `AL Alabama, AK Alaska, AZ Arizona, AR Arkansas, CA California, CO Colorado,
  CT Connecticut, DE Delaware, FL Florida, GA Georgia, HI Hawaii, ID Idaho, IL Illinois, IN Indiana,
  IA Iowa, KS Kansas, KY Kentucky, LA Louisiana, ME Maine, MD Maryland, MA Massachusetts,
  MI Michigan, MN Minnesota, MS Mississippi, MO Missouri, MT Montana, NE Nebraska, NV Nevada,
  NH New Hampshire, NJ New Jersey, NM New Mexico, NY New York, NC North Carolina, ND North Dakota,
  OH Ohio, OK Oklahoma, OR Oregon, PA Pennsylvania, RI Rhode Island, SC South Carolina,
  SD South Dakota, TN Tennessee, TX Texas, UT Utah, VT Vermont, VA Virginia, WA Washington,
  WV West Virginia, WI Wisconsin, WY Wyoming, DC District of Columbia, AA Armed Forces Americas,
  AE Armed Forces Europe, AP Armed Forces Pacific, AS American Samoa, FM Micronesia, GU Guam,
  MH Marshall Islands, MP Northern Mariana Islands, PR Puerto Rico, PW Palau, VI Virgin Islands`
  .split(/,\s+/)
  .map((state) => [state.slice(0, 2), state.slice(3)] as const);

/** The states, DC, the territories and the military post offices, by their USPS codes. */
export const STATE_NAMES: ReadonlyMap<string, string> = new Map(STATES);

const lettersOf = (text: string): string => text.toUpperCase().replace(/[^A-Z]/g, '');

const CODES_BY_NAME = new Map([
  ...STATES.map(([code, name]) => [lettersOf(name), code] as const),
  ['WASHINGTONDC', 'DC'],
  ['USVIRGINISLANDS', 'VI'],
]);

/** A state's name, as pasted or auto-filled, becomes its code. Other text stays as it is. */
export function toStateCode(typed: string): string {
  return CODES_BY_NAME.get(lettersOf(typed)) ?? typed;
}

/** Nine digits get their hyphen. Other text stays as it is. */
export function toZipCode(typed: string): string {
  return typed.replace(/^\s*(\d{5})\s?(\d{4})\s*$/, '$1-$2');
}
