/** Rounds, because 8.2 * 100 is just under 820. */
export function toCents(dollars: number): number {
  return Math.round(dollars * 100);
}

/** Avoids `Intl`, which is slow to start on a phone. */
export function formatCents(cents: number): string {
  const dollars = (Math.abs(cents) / 100).toFixed(2).replace(/\B(?=(\d{3})+\.)/g, ',');
  return `${cents < 0 ? '-' : ''}$${dollars}`;
}

/** As a form or a spreadsheet wants it: `1200.50`. */
export function toDollarText(cents: number): string {
  return (cents / 100).toFixed(2);
}
