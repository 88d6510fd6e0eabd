import { isList, isRecord, type JsonRecord, type JsonValue } from '../../syntax/json-node';

/** What a log says of a call as a whole, in the same units for every platform. */
export interface CallFacts {
  readonly agentId: string | undefined;
  readonly agentVersion: number | undefined;
  readonly status: 'ended' | 'ongoing' | 'not-connected';
  /** Why it ended, in the platform's word, such as `user_hangup`. */
  readonly ended: string | undefined;
  /** Milliseconds since 1970. */
  readonly startedAt: number | undefined;
  readonly durationMs: number | undefined;
  /** The median time from the caller's last word to the agent's first. */
  readonly latencyMs: number | undefined;
  readonly costUsd: number | undefined;
}

/** Both platforms write `combined_cost`: Retell in cents, and Dialgem in hundredths of a cent. */
const COST_UNITS_PER_DOLLAR = { retell: 100, dialgem: 10_000 };

const ONGOING = new Set(['ongoing', 'in_progress']);
const NOT_CONNECTED = new Set(['registered', 'not_connected']);
/** We take a time without a zone for UTC, a server's usual clock, and never for the reader's. */
const ZONELESS = /[T ]\d\d:[\d:.]+$/;
/** No `Date` can hold a later time. */
const LAST_TIME = 8.64e15;
/** As milliseconds these would be early in 1970, and as seconds they are 2001 to 2286. */
const IN_SECONDS = { from: 1e9, to: 1e10 };
const DECIMAL = /^\d+(?:\.\d+)?$/;

export function readCallFacts(log: JsonRecord): CallFacts {
  const startedAt = timeOf(log.start_timestamp ?? log.started_at);
  const endedAt = timeOf(log.end_timestamp ?? log.ended_at);
  const elapsed = startedAt === undefined || endedAt === undefined ? null : endedAt - startedAt;
  const cost = amountOf(fieldOf(log.call_cost ?? log.chat_cost, 'combined_cost'));
  const ended = wordOf(log.disconnection_reason);
  return {
    agentId: wordOf(log.agent_id),
    agentVersion: amountOf(log.agent_version),
    status: statusOf(wordOf(log.call_status ?? log.chat_status ?? log.status) ?? '', ended),
    ended,
    startedAt,
    durationMs: amountOf(log.duration_ms ?? elapsed),
    latencyMs: amountOf(fieldOf(fieldOf(log.latency, 'e2e'), 'p50')),
    costUsd: cost === undefined ? undefined : cost / COST_UNITS_PER_DOLLAR[platformOf(log)],
  };
}

/** Dialgem has `id` for Retell's `call_id`, and a list where Retell's `transcript` is one text. */
function platformOf(log: JsonRecord): keyof typeof COST_UNITS_PER_DOLLAR {
  const hasPlainId = (log.call_id ?? log.chat_id ?? null) === null && wordOf(log.id) !== undefined;
  const hasLines = isList(log.transcript) && !isList(log.transcript_with_tool_calls);
  return hasPlainId || hasLines ? 'dialgem' : 'retell';
}

function statusOf(status: string, ended: string | undefined): CallFacts['status'] {
  if (NOT_CONNECTED.has(status) || ended?.startsWith('dial_')) {
    return 'not-connected';
  }
  return ONGOING.has(status) && ended === undefined ? 'ongoing' : 'ended';
}

function fieldOf(value: JsonValue | undefined, key: string): JsonValue | undefined {
  return isRecord(value) ? value[key] : undefined;
}

function wordOf(value: JsonValue | undefined): string | undefined {
  return typeof value === 'string' && value !== '' ? value : undefined;
}

/** A log that went through a database or a spreadsheet may have its numbers as text. */
function amountOf(value: JsonValue | undefined): number | undefined {
  const amount = typeof value === 'string' && DECIMAL.test(value) ? Number(value) : value;
  return typeof amount === 'number' && Number.isFinite(amount) && amount >= 0 ? amount : undefined;
}

function timeOf(value: JsonValue | undefined): number | undefined {
  const isDate = typeof value === 'string' && !DECIMAL.test(value);
  const time = amountOf(isDate ? Date.parse(value.replace(ZONELESS, '$&Z')) : value);
  if (time === undefined || time > LAST_TIME) {
    return undefined;
  }
  return time >= IN_SECONDS.from && time < IN_SECONDS.to ? time * 1000 : time;
}
