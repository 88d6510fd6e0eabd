import { isList, isRecord, type JsonValue } from '../../syntax/json-node';
import { parseRecord } from '../tools/json-text';

const FAILED_STATUS = /^(?:error|fail(?:ed|ure)?|timeout|timed[ _]out|[45]\d\d)$/i;
const NO_ERROR = /^(?:none|null|false|no|ok|0|)$/i;
/** Spares most results the parser. */
const TELLING_KEY = /"(?:errors?|success|ok|status|status_?code)"/i;

/** A failure says so at once. Further on, such words are more likely part of an answer. */
const OPENING_LENGTH = 200;
const ERROR_OPENINGS = [
  // "Error: …", "Axios Error: …", "TimeoutError", "Error calling …"
  /^(?:(?!no )\w+ )?\w*(?:error|exception)(?:\s*[:(-]|\.?$| [45]\d\d\b| (?:\w+ing|while|occurred)\b)/i,
  /^(?:an? )?(?:\w+ )?error (?:has )?occurred|^failed(?: to\b|:|\.?$)/i,
  /^(?:the )?(?:\w+ )?(?:request|connection|function|tool|webhook|fetch)(?: call)? (?:failed|refused|timed out|timeout)\b/i,
  /^(?:\w+ )?timed out\b|^timeout(?:[:.]|$| (?:of|after|exceeded|error)\b)/i,
  /^(?:HTTP\S*|status(?: code)?:?) [45]\d\d\b/i,
  /(?:^|>)(?:[45]\d\d\W+)?(?:internal server error|bad gateway|service unavailable|gateway time-?out)\b/i,
  /^4\d\d\W+(?:bad request|unauthorized|forbidden|not found|too many requests)\b/i,
  /\bE(?:CONNREFUSED|CONNRESET|CONNABORTED|TIMEDOUT|NOTFOUND)\b/,
];

/** Whether a tool's result plainly tells of its own failure. It is a guess, for want of a verdict. */
export function readsAsError(text: string): boolean {
  const opening = text.trim().slice(0, OPENING_LENGTH);
  if (!/^[[{]/.test(opening)) {
    return ERROR_OPENINGS.some((pattern) => pattern.test(opening));
  }
  const body = TELLING_KEY.test(text) ? parseRecord(text) : undefined;
  if (!body) {
    return false;
  }
  const verdict = body.success ?? body.ok;
  if (typeof verdict === 'boolean') {
    return !verdict;
  }
  const statuses = [body.status, body.statusCode, body.status_code];
  return [body.error, body.errors].some(holdsError) || statuses.some(isFailedStatus);
}

function holdsError(value: JsonValue | undefined): boolean {
  if (isList(value) || isRecord(value)) {
    return Object.keys(value).length > 0;
  }
  return typeof value === 'string' ? !NO_ERROR.test(value) : value === true;
}

function isFailedStatus(value: JsonValue | undefined): boolean {
  return (typeof value === 'string' || typeof value === 'number') && FAILED_STATUS.test(`${value}`);
}
