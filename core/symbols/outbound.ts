import type { JsonString } from '../syntax/json-string';

const SIGNS_OF_OUTBOUND = [
  /\b(?:outbound|cold[ -]call)(?<!\b(?:no|not|never|cannot|inbound)\b[^.\n]{0,30})/i,
  /(?:^|[.!?] |\n)you(?: are|['’]re) (?:calling|phoning|ringing)\b/i,
  /\byou are [^.!?\n]{1,80}, calling\b/i,
  /\b(?:I am|I['’]m|we are|we['’]re) (?:calling|reaching out)\b/i,
  /\bthis is [^.!?\n]{1,40}(?<! for| is| are| you|['’]s|['’]re) calling\b/i,
];

/** Whether a prompt or an opening says that it is the agent who places the call. */
export function tellsOfOutboundCall({ value }: JsonString): boolean {
  return SIGNS_OF_OUTBOUND.some((sign) => sign.test(value));
}
