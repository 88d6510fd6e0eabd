import { isTimeZone, splitZonedVariable, ZONED_VARIABLES } from '../../model/system-variables';
import { counted } from '../../syntax/wording';

const CALENDAR_DAYS = 14;
const DAY_MS = 86_400_000;

const DATE: Intl.DateTimeFormatOptions = {
  weekday: 'long',
  year: 'numeric',
  month: 'long',
  day: 'numeric',
};

const FORMATS = { current_time: time, current_hour: hour, current_calendar: calendar };

/** The value of a variable such as `current_time_Europe/Oslo`, in the platform's wording. */
export function timeVariable(name: string, now: number, agentZone: string): string | undefined {
  const bare = ZONED_VARIABLES.find((each) => each === name);
  const variable = bare ? { base: bare, zone: agentZone } : splitZonedVariable(name);
  return variable && isTimeZone(variable.zone)
    ? FORMATS[variable.base](now, variable.zone)
    : undefined;
}

/** Such as `20 minutes 30 seconds`. */
export function describeDuration(milliseconds: number): string {
  const seconds = Math.floor(milliseconds / 1000);
  const amounts = [
    { unit: 'hour', count: Math.floor(seconds / 3600) },
    { unit: 'minute', count: Math.floor(seconds / 60) % 60 },
    { unit: 'second', count: seconds % 60 },
  ];
  const words = amounts
    .filter(({ count }) => count > 0)
    .map(({ unit, count }) => counted(count, unit));
  return words.join(' ') || '0 seconds';
}

function time(now: number, timeZone: string): string {
  const part = partsOf(now, { timeZone, hour: 'numeric', minute: '2-digit' });
  const clock = `${part('hour')}:${part('minute')} ${part('dayPeriod')}`;
  return `${date(now, timeZone)} at ${clock} ${zoneName(now, timeZone)}`;
}

function hour(now: number, timeZone: string): string {
  const part = partsOf(now, { timeZone, hour: 'numeric', minute: 'numeric', hourCycle: 'h23' });
  const hours = Number(part('hour')) + Number(part('minute')) / 60;
  return String(Number(hours.toFixed(2)));
}

function calendar(now: number, timeZone: string): string {
  const part = partsOf(now, { timeZone, year: 'numeric', month: 'numeric', day: 'numeric' });
  // Days are counted in UTC, where a change of the clocks cannot skip or repeat one.
  const today = Date.UTC(Number(part('year')), Number(part('month')) - 1, Number(part('day')));
  const lines = Array.from({ length: CALENDAR_DAYS }, (_, days) => {
    const line = `${date(today + days * DAY_MS, 'UTC')} ${zoneName(now + days * DAY_MS, timeZone)}`;
    return days === 0 ? `${line} (Today)` : line;
  });
  return lines.join('\n');
}

function date(moment: number, timeZone: string): string {
  return new Intl.DateTimeFormat('en-US', { ...DATE, timeZone }).format(moment);
}

function zoneName(moment: number, timeZone: string): string {
  return partsOf(moment, { timeZone, timeZoneName: 'short' })('timeZoneName');
}

/** Times are built from parts because the spaces between them vary with the version of ICU. */
function partsOf(
  moment: number,
  options: Intl.DateTimeFormatOptions,
): (type: Intl.DateTimeFormatPartTypes) => string {
  const parts = new Intl.DateTimeFormat('en-US', options).formatToParts(moment);
  return (type) => parts.find((part) => part.type === type)?.value ?? '';
}
