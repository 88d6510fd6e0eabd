import type { StageId } from '../../model/agent';
import { writeJson } from '../../syntax/exact-json';
import type { Briefing, Exchange, RunEvent } from '../log/events';
import type { ModelReply, ModelRequest } from './model-port';
import { abandonCalls } from '../log/settle-calls';
import { runOf } from '../log/step';
import { parseRecord } from '../tools/json-text';

export interface Inspection extends Pick<Exchange, 'at' | 'durationMs' | 'unfilled'> {
  readonly state: StageId | undefined;
  readonly request: ModelRequest;
  readonly reply: ModelReply;
}

/** What was asked and answered at an event. Nothing unless it is a reply that we asked for. */
export function inspectReply(events: readonly RunEvent[], index: number): Inspection | undefined {
  const event = events[index];
  const briefing = latestBriefing(events.slice(0, index + 1));
  if (event?.type !== 'model-replied' || !event.exchange || !briefing) {
    return undefined;
  }
  const { at, durationMs, unfilled, model, usage, notes } = event.exchange;
  const { state, messages } = abandonCalls(runOf(events.slice(0, index)));
  const calls = event.calls.map(({ call }) => call);
  return {
    at,
    durationMs,
    unfilled,
    state,
    request: { ...(parseRecord(briefing) as unknown as Briefing), messages },
    reply: { text: event.text, calls, model, usage, notes },
  };
}

/** As JSON text. */
export function latestBriefing(events: readonly RunEvent[]): string | undefined {
  const briefingOf = (event: RunEvent | undefined) =>
    event?.type === 'model-replied' ? event.exchange?.briefing : undefined;
  const briefing = briefingOf(events.findLast(briefingOf));
  return typeof briefing === 'object' ? writeJson(briefing) : briefing;
}
