import type { StageId } from '../../model/agent';
import { TRANSITION_PREFIX } from '../../model/stages';
import { isList, isRecord, type JsonRecord, type JsonValue } from '../../syntax/json-node';
import { hasSucceeded, type ToolResult } from '../tools/tool-port';
import { toText } from '../variables/variables';
import { readsAsError } from './error-text';

export type LogItem = LoggedLine | LoggedCall | LoggedMove;

export interface LoggedLine {
  readonly kind: 'caller' | 'agent';
  readonly text: string;
  /** From the start of the call to the line's last word, where the log times its words. */
  readonly elapsedMs?: number;
}

export interface LoggedCall {
  readonly kind: 'call';
  readonly id: string;
  readonly name: string;
  readonly arguments: string;
  readonly result?: ToolResult;
}

/** A state goes by its name, and a node by its key where the log has one. */
export interface LoggedStage {
  readonly name: StageId;
  readonly key?: string;
}

export interface LoggedMove {
  readonly kind: 'move';
  readonly to: LoggedStage;
  /** The call that made it, where the log shows one. */
  readonly call?: LoggedCall;
  /** Whether the platform took the last move back, because the caller had not finished. */
  readonly isUndo?: boolean;
}

const SECONDS_IN_A_DAY = 86_400;
/** The last three are no part of the talk between the caller and this agent. */
const ROLES = new Set<unknown>([
  'user',
  'agent',
  'dtmf',
  'tool_call_invocation',
  'tool_call_result',
  'node_transition',
  'state_transition',
  'transfer_target',
  'sms',
  'injected',
]);

export function hasKnownRole({ role }: JsonRecord): boolean {
  return ROLES.has(role);
}

export function readItems(records: readonly JsonRecord[]): LogItem[] {
  const results = resultsOfCalls(records);
  const echoes = echoesOfCalls(records, results);
  return records.flatMap((record): LogItem | [] => {
    switch (record.role) {
      case 'user':
      case 'agent': {
        const text = textOf(record.content ?? record.text);
        const kind = record.role === 'user' ? 'caller' : 'agent';
        return text ? { kind, text, elapsedMs: elapsedAt(record) } : [];
      }
      case 'dtmf':
        return { kind: 'caller', text: `(presses ${textOf(record.digit) ?? 'a key'})` };
      case 'tool_call_invocation': {
        const name = textOf(record.name);
        const id = textOf(record.tool_call_id) ?? '';
        const args = textOf(record.arguments) ?? '{}';
        if (!name) {
          return [];
        }
        const call = {
          kind: 'call',
          id,
          name,
          arguments: args,
          result: results.get(record),
        } as const;
        const to = destinationOfCall(record, results);
        return to === undefined ? call : { kind: 'move', to: { name: to }, call };
      }
      default: {
        const move = echoes.has(record) ? undefined : moveOf(record);
        const isUndo = record.transition_type === 'interrupt_go_back';
        return move ? { kind: 'move', to: move.to, isUndo } : [];
      }
    }
  });
}

function elapsedAt({ words }: JsonRecord): number | undefined {
  const last = isList(words) ? words.at(-1) : undefined;
  const seconds = isRecord(last) ? last.end : undefined;
  const isTime = typeof seconds === 'number' && seconds >= 0 && seconds < SECONDS_IN_A_DAY;
  return isTime ? Math.round(seconds * 1000) : undefined;
}

/** A result belongs to the latest call with its id, and may come many items later. */
function resultsOfCalls(records: readonly JsonRecord[]): Map<JsonRecord, ToolResult> {
  const calls = new Map<JsonValue | undefined, JsonRecord>();
  const results = new Map<JsonRecord, ToolResult>();
  for (const record of records) {
    const call = calls.get(record.tool_call_id);
    if (record.role === 'tool_call_invocation') {
      calls.set(record.tool_call_id, record);
    } else if (record.role === 'tool_call_result' && call) {
      results.set(call, resultIn(record));
    }
  }
  return results;
}

function resultIn({ content, successful }: JsonRecord): ToolResult {
  const text = textOf(content) ?? '';
  const seemsFailed = typeof successful !== 'boolean' && readsAsError(text);
  return {
    text,
    successful: successful !== false,
    source: 'log',
    ...(seemsFailed && { seemsFailed }),
  };
}

/** The move items that only repeat a transition call of the same turn, before or after them. */
function echoesOfCalls(
  records: readonly JsonRecord[],
  results: ReadonlyMap<JsonRecord, ToolResult>,
): Set<JsonRecord> {
  const echoes = new Set<JsonRecord>();
  const unpaired = new Map<StageId, JsonRecord>();
  for (const record of records) {
    const isCall = record.role === 'tool_call_invocation';
    const to = isCall ? destinationOfCall(record, results) : moveOf(record)?.to.name;
    if (record.role === 'user') {
      unpaired.clear();
    } else if (to !== undefined) {
      const other = unpaired.get(to);
      if (other && other.role !== record.role) {
        echoes.add(isCall ? other : record);
        unpaired.delete(to);
      } else {
        unpaired.set(to, record);
      }
    }
  }
  return echoes;
}

/** Where a call of a transition led. Nothing if it failed, or is a call of something else. */
function destinationOfCall(
  record: JsonRecord,
  results: ReadonlyMap<JsonRecord, ToolResult>,
): StageId | undefined {
  const name = textOf(record.name);
  const result = results.get(record);
  return name?.startsWith(TRANSITION_PREFIX) && (!result || hasSucceeded(result))
    ? (name.slice(TRANSITION_PREFIX.length) as StageId)
    : undefined;
}

export function moveOf(
  record: JsonRecord,
): { from: LoggedStage | undefined; to: LoggedStage } | undefined {
  if (record.role !== 'node_transition' && record.role !== 'state_transition') {
    return undefined;
  }
  const to = stageAt(record, 'new');
  return to && { from: stageAt(record, 'former'), to };
}

function stageAt(record: JsonRecord, end: 'former' | 'new'): LoggedStage | undefined {
  const key = textOf(record[`${end}_node_id`]);
  const name = textOf(record[`${end}_state_name`] ?? record[`${end}_node_name`]) ?? key;
  return name === undefined ? undefined : { name: name as StageId, key };
}

/** Some logs hold as a value what others hold as JSON text. Blank text counts as none. */
export function textOf(value: JsonValue | undefined): string | undefined {
  if (value === undefined || value === null) {
    return undefined;
  }
  const text = toText(value);
  return text.trim() === '' ? undefined : text;
}
