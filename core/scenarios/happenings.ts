import type { Agent, StageId } from '../model/agent';
import type { Subject } from '../model/guarantee';
import { firstStage, stageById } from '../model/stages';
import type { RunEvent } from '../runtime/log/events';
import { catchUp } from '../runtime/log/file-changes';
import type { Entry, Run } from '../runtime/log/run';
import { runOf, step, withoutHistory } from '../runtime/log/step';
import { hasSucceeded } from '../runtime/tools/tool-port';
import { variableLookup, type Variables } from '../runtime/variables/variables';
import type { VariableLookup } from '../syntax/placeholders';
import { withLatestNames } from './drafts/latest-names';

/** A visit, a call or a line of the agent, with how things stood just then. */
export interface Happening {
  readonly kind: Subject['kind'];
  /** The stage's id, the tool's name, or the words. */
  readonly name: string;
  readonly hasSucceeded: boolean;
  /** Whether a person or a test put the call there, past the usual start. */
  readonly isPlaced: boolean;
  readonly event: number;
  readonly turn: number;
  readonly stage: StageId | undefined;
  /** The stage that runs the component which the call is in. */
  readonly host: StageId | undefined;
  /** The variables that the call was given or has collected. */
  readonly given: Variables;
  readonly lookup: VariableLookup;
}

/** All that a guarantee can be about, in order, by today's ids. */
export function happeningsIn(agent: Agent, events: readonly RunEvent[]): Happening[] {
  const renames = catchUp(runOf(events), agent).filter(({ type }) => type === 'file-changed');
  // The events that tell of a change are left out of the renamed log.
  const indexes = [...events.keys()].filter((index) => events[index]?.type !== 'file-changed');
  const renamed = withLatestNames([...events, ...renames]);
  let run = runOf([]);
  const steps = renamed.map((event) => (run = step(withoutHistory(run), event)));
  const happenings = happeningsAlong(agent, renamed, steps);
  return happenings.map((each) => ({ ...each, event: indexes[each.event] ?? 0 }));
}

/** The same for a log by today's ids, whose run after each event is at hand. */
export function happeningsAlong(
  agent: Agent,
  events: readonly RunEvent[],
  steps: readonly Run[],
): Happening[] {
  return events.flatMap((event, index) => {
    const after = steps[index];
    return after ? happeningsOf(agent, event, steps[index - 1] ?? runOf([]), after) : [];
  });
}

function happeningsOf(agent: Agent, event: RunEvent, before: Run, after: Run): Happening[] {
  const isPlacing = event.type === 'started' || event.type === 'state-set';
  let given = isPlacing ? after.variables : before.variables;
  const at = (stage: StageId | undefined, index: number, kind: Subject['kind'], name: string) => {
    const variables = given;
    return {
      kind,
      name,
      event: index,
      turn: after.turn,
      stage,
      host: stageById(agent, stage)?.component && after.trail.host,
      given,
      // Few guarantees ask for a variable, and a lookup is slow to build.
      lookup: (variable: string) =>
        variableLookup(agent, { ...after, variables }, after.startedAt)(variable),
      hasSucceeded: true,
      isPlaced: false,
    };
  };
  const found: Happening[] = [];
  if (isPlacing && after.state !== undefined) {
    const isPlaced = event.type === 'state-set' || after.state !== firstStage(agent)?.id;
    found.push({ ...at(after.state, before.eventCount, 'visit', after.state), isPlaced });
  }
  for (const entry of after.entries) {
    if (entry.kind === 'agent') {
      found.push(at(entry.state, entry.event, 'say', entry.text));
    } else if (entry.kind === 'tool' && !wasRefused(entry)) {
      const { name, result, state } = entry;
      found.push({ ...at(state, entry.event, 'call', name), hasSucceeded: hasSucceeded(result) });
      given = { ...given, ...entry.variables };
    } else if (entry.kind === 'move' && entry.via !== 'back' && entry.via !== 'leave') {
      given = { ...given, ...before.visit.withheld, ...entry.variables };
      found.push(at(entry.to, entry.event, 'visit', entry.to));
    }
  }
  return found;
}

/** A call that found no mock would have been sent, so only one that the platform turns down is none. */
function wasRefused({ result }: Extract<Entry, { kind: 'tool' }>): boolean {
  return result.source === 'runtime' && !result.successful;
}
