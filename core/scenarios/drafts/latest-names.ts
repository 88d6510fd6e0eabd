import type { StageId } from '../../model/agent';
import { transitionName } from '../../model/stages';
import type { ResolvedCall, RunEvent } from '../../runtime/log/events';

type Rename = (state: StageId) => StageId;

/** The log as if each state that was renamed during the chat had had its last name all along. */
export function withLatestNames(events: readonly RunEvent[]): RunEvent[] {
  const latest = new Map<StageId, StageId>();
  const rename: Rename = (state) => latest.get(state) ?? state;
  const renamed: RunEvent[] = [];
  for (const event of events.toReversed()) {
    if (event.type === 'file-changed') {
      const pairs = event.renamed.map(({ from, to }) => [from, rename(to)] as const);
      pairs.forEach(([from, to]) => latest.set(from, to));
    } else {
      renamed.push(renameIn(event, rename));
    }
  }
  return renamed.reverse();
}

function renameIn(event: RunEvent, rename: Rename): RunEvent {
  switch (event.type) {
    case 'started':
    case 'state-set':
      return { ...event, state: event.state && rename(event.state) };
    case 'moved':
      return { ...event, to: rename(event.to) };
    case 'model-replied':
      return { ...event, calls: event.calls.map((call) => renameMove(call, rename)) };
    default:
      return event;
  }
}

function renameMove(resolved: ResolvedCall, rename: Rename): ResolvedCall {
  const { call, effect } = resolved;
  if (effect.kind !== 'move') {
    return resolved;
  }
  const destination = rename(effect.destination);
  const name = transitionName(destination);
  return { ...resolved, name, call: { ...call, name }, effect: { ...effect, destination } };
}
