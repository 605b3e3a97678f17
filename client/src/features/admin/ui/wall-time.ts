// A `datetime-local` field holds a time on the shop's clock, wherever the owner is.

import { TZDate } from '@date-fns/tz';

export function toWallTime(iso: string | null, timeZone: string): string {
  return iso ? new TZDate(iso, timeZone).toISOString().slice(0, 16) : '';
}

/** Null for an empty field. */
export function fromWallTime(typed: string, timeZone: string): string | null {
  const [year = 0, month = 1, day = 1, hours = 0, minutes = 0] = typed.split(/\D/).map(Number);
  return typed ? new TZDate(year, month - 1, day, hours, minutes, timeZone).toISOString() : null;
}

export function zoneHint(timeZone: string): string {
  return `In the shop's zone, ${timeZone.replaceAll('_', ' ')}.`;
}
