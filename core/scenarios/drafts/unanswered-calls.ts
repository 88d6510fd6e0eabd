import type { ResolvedCall, RunEvent } from '../../runtime/log/events';
import { runOf } from '../../runtime/log/step';
import type { ToolResult } from '../../runtime/tools/tool-port';

export interface AnsweredLog {
  readonly events: readonly RunEvent[];
  /** The tool at whose turn the log had to end. */
  readonly cutAt?: string;
}

/**
 * The log without the calls that were stopped or skipped. If such a tool never had a result, a
 * test would have no mock to give it, so the log ends before that turn.
 */
export function withoutUnansweredCalls(events: readonly RunEvent[]): AnsweredLog {
  const calls = runOf(events).entries.filter((entry) => entry.kind === 'tool');
  const unanswered = calls.filter(({ result }) => isMissing(result));
  const ids = new Set(unanswered.map(({ callId }) => callId));
  const withResult = calls.filter(
    ({ result }) => !isMissing(result) && result.source !== 'runtime',
  );
  const answered = new Set(withResult.map(({ name }) => name));
  const lacking = unanswered.find(({ name, callId, event }) => {
    const call = callsOf(events[event]).find((each) => each.call.id === callId);
    // A node's call cannot be left out, since a test would make it again.
    return call?.effect.kind === 'run' && (call.byNode !== undefined || !answered.has(name));
  });
  if (!lacking) {
    return { events: events.flatMap((event) => without(ids, event)) };
  }
  const turnStart = events
    .slice(0, lacking.event)
    .findLastIndex(({ type }) => type === 'caller-said');
  // What is cut off may have held the only result of an earlier call.
  return {
    cutAt: lacking.name,
    ...withoutUnansweredCalls(events.slice(0, Math.max(turnStart, 0))),
  };
}

function isMissing({ source }: ToolResult): boolean {
  return source === 'not-run' || source === 'unknown';
}

function callsOf(event: RunEvent | undefined): readonly ResolvedCall[] {
  if (event?.type === 'node-called') {
    return [event.call];
  }
  return event?.type === 'model-replied' ? event.calls : [];
}

function without(ids: ReadonlySet<string>, event: RunEvent): RunEvent | [] {
  if (event.type === 'tool-returned') {
    return isMissing(event.result) ? [] : event;
  }
  if (event.type !== 'model-replied' || event.calls.length === 0) {
    return event;
  }
  const calls = event.calls.filter(({ call }) => !ids.has(call.id));
  return calls.length > 0 ? { ...event, calls } : [];
}
