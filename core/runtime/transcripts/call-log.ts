import { isList, isRecord, type JsonRecord, type JsonValue } from '../../syntax/json-node';
import { toVariables, type Variables } from '../variables/variables';
import { readCallFacts, type CallFacts } from './call-facts';
import {
  hasKnownRole,
  moveOf,
  readItems,
  textOf,
  type LoggedStage,
  type LogItem,
} from './log-items';

/** A platform's log of a call or a chat, with the differences between their formats removed. */
export interface CallLog {
  readonly callId: string | undefined;
  readonly facts: CallFacts;
  /** Whether moves and tool calls were logged. If not, the items are words alone, or none. */
  readonly hasRoute: boolean;
  /** Whether the platform has taken personal data out of the items. */
  readonly isScrubbed: boolean;
  /** Where the log itself tells. */
  readonly firstStage: LoggedStage | undefined;
  readonly inputs: Variables;
  readonly collected: Variables;
  readonly items: readonly LogItem[];
  /** Whether some were left out, for a role that no platform documents. */
  readonly hasUnreadItems: boolean;
  /** How many fields it has. The platform adds some after the call, such as its analysis. */
  readonly fieldCount: number;
}

/** The keys under which an API's page lists its calls. */
export const PAGE_KEYS: readonly string[] = ['items', 'calls'];

/** Older webhooks put a call under `data`, and tools such as n8n a payload under `body`. */
const WRAPPER_KEYS = [...PAGE_KEYS, 'data', 'body'];

const SCRUBBED_KEY = 'scrubbed_transcript_with_tool_calls';
const ROUTE_KEYS = [
  'transcript_with_tool_calls',
  'message_with_tool_calls',
  'messages',
  SCRUBBED_KEY,
];
const WORD_KEYS = ['transcript_object', 'transcript'];
const INPUT_KEYS = [
  'retell_llm_dynamic_variables',
  'dialgem_llm_dynamic_variables',
  'dynamic_variables',
];

/** The calls in a call, a chat, a webhook's payload, a page, a list of those, or a bare list of items. */
export function readCallLogs(value: unknown): CallLog[] {
  if (isList(value)) {
    return value.some(isLogItem)
      ? readCallLogs({ transcript_with_tool_calls: value })
      : value.flatMap(readCallLogs);
  }
  if (!isRecord(value)) {
    return [];
  }
  const log = readCallLog([value.call, value.chat].find(isRecord) ?? value);
  return log ? [log] : WRAPPER_KEYS.flatMap((key) => readCallLogs(value[key]));
}

export function isLogItem(value: unknown): value is JsonRecord {
  return isRecord(value) && typeof value.role === 'string';
}

/** Nothing unless it has the id of a call, or some of its conversation. */
function readCallLog(log: JsonRecord): CallLog | undefined {
  const key = [...ROUTE_KEYS, ...WORD_KEYS].find((each) => recordsIn(log[each]).length > 0);
  const records = key === undefined ? [] : recordsIn(log[key]);
  // A log may open with a move into the first state, from no state or from one called `begin`.
  const first = records[0] && moveOf(records[0]);
  const isEntry =
    first !== undefined && (!first.from || Object.values(first.from).includes('begin'));
  const items = readItems(records.slice(isEntry ? 1 : 0));
  const facts = readCallFacts(log);
  // Many things have an `id`. That of a Dialgem call comes with its agent's, or with a transcript.
  const isCall = facts.agentId !== undefined || isList(log.transcript);
  const callId = textOf(log.call_id ?? log.chat_id ?? (isCall ? log.id : undefined));
  if (callId === undefined && items.length === 0) {
    return undefined;
  }
  const inputs = INPUT_KEYS.map((each) => log[each]).find(isRecord);
  return {
    callId,
    facts,
    hasRoute:
      isEntry ||
      items.some(({ kind }) => kind === 'move') ||
      (items.length > 0 && ROUTE_KEYS.some((each) => each === key)),
    isScrubbed: key === SCRUBBED_KEY,
    firstStage: isEntry ? first.to : records.map(moveOf).find(Boolean)?.from,
    inputs: toVariables({ ...phoneLineOf(log), ...inputs }),
    collected: toVariables([log.collected_dynamic_variables].find(isRecord) ?? {}),
    items,
    hasUnreadItems: !records.every(hasKnownRole),
    fieldCount: Object.values(log).filter((field) => field !== null).length,
  };
}

function recordsIn(transcript: JsonValue | undefined): JsonRecord[] {
  if (typeof transcript !== 'string') {
    return isList(transcript) ? transcript.filter(isRecord) : [];
  }
  return Array.from(
    transcript.matchAll(/^(Agent|User): (.*)/gm),
    ([, role = '', content = '']) => ({
      role: role.toLowerCase(),
      content,
    }),
  );
}

/** The variables that the platform sets for a phone call. */
function phoneLineOf({ direction, from_number: from, to_number: to }: JsonRecord): JsonRecord {
  if (direction !== 'inbound' && direction !== 'outbound') {
    return {};
  }
  const [user = null, agent = null] = direction === 'inbound' ? [from, to] : [to, from];
  return { direction, user_number: user, agent_number: agent };
}
