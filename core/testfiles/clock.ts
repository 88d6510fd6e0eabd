// Without a zone, the same file would mean another moment on each machine.
const MOMENT = /^(\d{4}-\d\d-\d\d)[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:?\d\d)$/;

/** Milliseconds since 1970, for an ISO 8601 date and time with a zone. */
export function parseClock(text: string): number | undefined {
  const day = MOMENT.exec(text)?.[1];
  const time = Date.parse(text);
  if (day === undefined || Number.isNaN(time)) {
    return undefined;
  }
  // `Date` would take 30 February for a day in March.
  return new Date(day).toISOString().startsWith(day) ? time : undefined;
}
