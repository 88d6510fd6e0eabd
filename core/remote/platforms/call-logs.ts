import { isLosslessNumber } from 'lossless-json';
import { maskSecrets } from '../../dialects/secrets';
import { isList, isRecord, type JsonRecord, type JsonValue } from '../../syntax/json-node';
import { textOf } from './replies';

/** Dialgem has words of its own for a call's status, and Retell's too. */
const UNFINISHED = ['registered', 'ongoing', 'queued', 'active'];

/** The call's own links lead to its audio and logs. Its phone numbers stay, as prompts read them. */
const LEFT_OUT_OF_CALL = /_url$/;
const LEFT_OUT_ANYWHERE = /access_?token|recording\w*url/i;

/** Most texts of a log are single words, and searching each would take most of the time. */
const SHORTEST_WITH_SECRET = 20;

export function hasEnded(call: JsonRecord): boolean {
  return !UNFINISHED.includes(textOf(call.call_status ?? call.status));
}

export function fitToSave(call: JsonRecord): JsonRecord {
  const kept = Object.entries(call).filter(([key]) => !LEFT_OUT_OF_CALL.test(key));
  return withoutTokens(Object.fromEntries(kept));
}

function withoutTokens(record: JsonRecord): JsonRecord {
  const kept = Object.entries(record).filter(([key]) => !LEFT_OUT_ANYWHERE.test(key));
  return Object.fromEntries(kept.map(([key, value]) => [key, cleaned(value)]));
}

function cleaned(value: JsonValue): JsonValue {
  if (typeof value === 'string') {
    // A tool's arguments and its result are JSON inside a string.
    return value.length < SHORTEST_WITH_SECRET ? value : maskSecrets(value);
  }
  if (isList(value)) {
    return value.map(cleaned);
  }
  return isRecord(value) && !isLosslessNumber(value) ? withoutTokens(value) : value;
}
