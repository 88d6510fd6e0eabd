import { isLosslessNumber } from 'lossless-json';
import { maskSecrets } from '../../dialects/secrets';
import { readCallFacts } from '../../runtime/transcripts/call-facts';
import { isList, isRecord, type JsonRecord, type JsonValue } from '../../syntax/json-node';
import type { ListedCall } from './platform';
import { textOf } from './replies';

/** Dialgem has words of its own for a call's status, and Retell's too. */
const UNFINISHED = ['registered', 'ongoing', 'queued', 'active', 'in_progress'];

/** The call's own links lead to its audio and logs. */
const LEFT_OUT_OF_CALL = /_url$/;
const LEFT_OUT_ANYWHERE = /access_?token|recording\w*url/i;

/** Most texts of a log are single words, and searching each would take most of the time. */
const SHORTEST_WITH_SECRET = 20;

/** What a list's row tells of its call. */
export function factsOf(row: JsonRecord): Omit<ListedCall, 'id' | 'read'> {
  const { agentId, startedAt } = readCallFacts(row);
  return {
    agentId,
    startedAt,
    hasEnded: !UNFINISHED.includes(textOf(row.call_status ?? row.status)),
  };
}

export function fitToSave(call: JsonRecord): JsonRecord {
  const kept = Object.entries(call).filter(([key]) => !LEFT_OUT_OF_CALL.test(key));
  return cleanedRecord(Object.fromEntries(kept));
}

function cleanedRecord(record: JsonRecord): JsonRecord {
  // An utterance repeats its text word by word, where no phone number could be found and replaced.
  const isRepeat = (key: string): boolean => key === 'words' && 'content' in record;
  const kept = Object.entries(record).filter(
    ([key]) => !LEFT_OUT_ANYWHERE.test(key) && !isRepeat(key),
  );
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
  return isRecord(value) && !isLosslessNumber(value) ? cleanedRecord(value) : value;
}
