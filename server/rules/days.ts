// Days as YYYY-MM-DD, which sort as text.

/** Sweden writes a day that way. */
export function dayIn(timeZone: string, moment = new Date()): string {
  return moment.toLocaleDateString('sv-SE', { timeZone });
}

export function addDays(day: string, days: number): string {
  return new Date(Date.parse(day) + days * 86_400_000).toISOString().slice(0, 10);
}

/** "May 4, 2027". */
export function formatDay(day: string): string {
  return new Date(day).toLocaleDateString('en-US', { dateStyle: 'long', timeZone: 'UTC' });
}
