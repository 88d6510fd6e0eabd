import type { Refusal } from '../../syntax/refusal';

const MINUTE_MS = 60_000;
const UNIT_MS = new Map([
  ['m', MINUTE_MS],
  ['h', 60 * MINUTE_MS],
  ['d', 24 * 60 * MINUTE_MS],
  ['w', 7 * 24 * 60 * MINUTE_MS],
]);

const DURATION = /^(\d+(?:\.\d+)?) ?([a-z])$/;
const DATE = /^(\d{4}-\d\d-\d\d)(T\d\d:\d\d(?::[\d.]+)?(?:Z|[+-]\d\d:\d\d)?)?$/;

export const DEFAULT_SINCE = '24h';

/** The moment that `24h` or a date stands for, in milliseconds since 1970. */
export function parseSince(text: string, now = Date.now()): number | Refusal {
  const moment = momentOf(text.trim(), now);
  if (Number.isNaN(moment)) {
    return { reason: 'Give a time such as 30m, 24h, 7d or 2w, or a date such as 2026-12-01.' };
  }
  return moment < now ? Math.max(0, Math.floor(moment)) : { reason: 'Give a time in the past.' };
}

function momentOf(text: string, now: number): number {
  const [, amount, unit = ''] = DURATION.exec(text) ?? [];
  if (amount !== undefined) {
    return now - Number(amount) * (UNIT_MS.get(unit) ?? NaN);
  }
  // A bare date would be read as UTC, and February 30 as a day in March.
  const [, day = '', time = 'T00:00'] = DATE.exec(text) ?? [];
  const isRealDay = new Date(day).getUTCDate() === Number(day.slice(-2));
  return isRealDay ? Date.parse(day + time) : NaN;
}
