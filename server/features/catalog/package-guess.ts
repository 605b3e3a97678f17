import type { PackageType } from '../../contract/limits.ts';

/** Other shops have no field for it. The owner can correct the guess. */
export function guessPackageType(categoryNames: string[]): PackageType {
  const names = categoryNames.join().toLowerCase();
  if (names.includes('poster')) return 'tube';
  return names.includes('sticker') ? 'mailer' : 'box';
}
