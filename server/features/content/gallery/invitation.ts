/** One or two plain words that end like a plural, such as "Enamel pins". */
const PLURAL = /^([a-z-]+ )?[a-z-]+[^s]s$/;

/** "Get this as a sticker", for a product among the Stickers. */
export function invitationFor(categoryName = ''): string {
  const plural = categoryName.toLowerCase();
  if (!PLURAL.test(plural)) return 'Get this in the shop';
  const noun = plural.replace(/ories$/, 'orys').replace(/(?<=ch|sh|ss|x)es$|s$/, '');
  return `Get this as ${/^[aeio]/.test(noun) ? 'an' : 'a'} ${noun}`;
}
