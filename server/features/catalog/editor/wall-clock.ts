import { tzOffset } from '@date-fns/tz';
import type { Edge, WallTime } from '../../../contract/product-fields.ts';
import { DAY_MS } from '../../../rules/days.ts';

const MINUTE_MS = 60_000;

function offsetAt(instant: number, zone: string): number {
  return tzOffset(zone, new Date(instant)) * MINUTE_MS;
}

/** A time that the clocks repeat is the first of the two. One that they skip is 'skipped'. */
export function toInstant(typed: WallTime, zone: string, edge: Edge): Date | null | 'skipped' {
  const { date, time } = typed;
  if (!date) return null;
  const wall = Date.parse(`${date}T${time || '00:00'}Z`) + (!time && edge === 'end' ? DAY_MS : 0);
  const byOldClock = wall - offsetAt(wall - DAY_MS, zone);
  const byNewClock = wall - offsetAt(wall + DAY_MS, zone);
  const found = [byOldClock, byNewClock].find((at) => at + offsetAt(at, zone) === wall);
  if (found === undefined && time) return 'skipped';
  // Where midnight itself is skipped, the day begins as the clocks jump.
  return new Date(found ?? byOldClock);
}

export function toWallTime(instant: Date | null, zone: string, edge: Edge): WallTime {
  if (!instant) return { date: '', time: '' };
  const read = (at: number): WallTime => {
    const iso = new Date(at + offsetAt(at, zone)).toISOString();
    return { date: iso.slice(0, 10), time: iso.slice(11, 16) };
  };
  const now = read(instant.getTime());
  const justBefore = read(instant.getTime() - 1);
  if (now.date === justBefore.date) return now;
  return { date: edge === 'end' ? justBefore.date : now.date, time: '' };
}
