/** Other shops have no field for it. The owner can correct the guess. */
export function guessPackageType(categoryNames: string[]): string {
  const names = categoryNames.join().toLowerCase();
  if (names.includes('poster')) return 'tube';
  return names.includes('sticker') ? 'mailer' : 'box';
}
