import type { Agent } from '../model/agent';
import type { Guarantee } from '../model/guarantee';
import type { RunEvent } from '../runtime/log/events';
import { next, timeIn, type Entry, type Run } from '../runtime/log/run';
import { currentVariables } from '../runtime/variables/variables';
import { WALKER } from '../runtime/replies/walker';
import type { Inspection } from '../runtime/replies/inspect';
import { violationsIn, type Violation } from '../scenarios/watch';
import { writeJson } from '../syntax/exact-json';
import { groupedBy } from '../syntax/grouped';
import type {
  Activity,
  Block,
  CallView,
  InspectionView,
  ToolQuestion,
  VariableRow,
} from './protocol';
import { routeIn } from './route';
import type { ChatSession } from './session';
import { walkStep } from './walk';

export interface Surroundings {
  /** Absent while the file cannot be run. */
  readonly agent: Agent | undefined;
  readonly isWalk: boolean;
  readonly question: ToolQuestion | undefined;
  readonly guarantees: readonly Guarantee[];
}

/** A session as the page draws it. */
export function sessionView(
  session: ChatSession,
  surroundings: Surroundings,
): Omit<CallView, 'tallies'> {
  const { run, events } = session;
  const { agent, guarantees } = surroundings;
  const { current, visited } = routeIn(agent, run);
  return {
    state: current,
    route: visited,
    variables: variableRows(run, agent),
    blocks: blocksOf(run, events, agent ? violationsIn(agent, guarantees, events) : []),
    activity: activityOf(session, surroundings),
    answeredBy: answeredBy(events),
  };
}

export function inspectionView(
  inspection: Inspection & { readonly event: number },
): InspectionView {
  const { tools, ...request } = inspection.request;
  return { ...inspection, request, tools: { count: tools.length, json: writeJson(tools, 2) } };
}

function activityOf(session: ChatSession, { agent, isWalk, question }: Surroundings): Activity {
  const { run } = session;
  const work = next(run);
  if (work.kind === 'ended') {
    return { kind: 'ended' };
  }
  if (work.kind === 'caller') {
    return { kind: run.failure ? 'failed' : 'listening' };
  }
  if (!session.isDriving) {
    const step = work.kind === 'reply' && isWalk && agent && walkStep(agent, run, timeIn(run));
    return step ? { kind: 'walking', step } : { kind: 'paused' };
  }
  if (work.kind === 'reply') {
    return { kind: 'replying', text: session.streamed, wait: session.wait };
  }
  return question
    ? { kind: 'asking-result', question }
    : { kind: 'running-tool', name: work.call.name };
}

function blocksOf(
  { entries, failure }: Run,
  events: readonly RunEvent[],
  violations: readonly Violation[],
): Block[] {
  // A tool's result can arrive after later events, but is drawn with the reply that called it.
  const byEvent: Map<number, Entry[]> = groupedBy(entries, ({ event }) => event);
  // A call can start in a stage, or be moved to one, with nothing to show for it.
  violations.forEach(({ event }) => byEvent.set(event, byEvent.get(event) ?? []));
  const inOrder = [...byEvent].sort(([one], [other]) => one - other);
  return inOrder.map(([index, entries]) => {
    const event = events[index];
    const isReply = event?.type === 'model-replied';
    const reply = isReply ? { canInspect: event.exchange !== undefined } : undefined;
    const isPastFailure = event?.type === 'failed' && event !== failure;
    const broken = violations.filter((each) => each.event === index).map(({ message }) => message);
    return { event: index, entries, reply, isPastFailure, ...(broken.length > 0 && { broken }) };
  });
}

function variableRows(run: Run, agent: Agent | undefined): VariableRow[] {
  const variables = agent ? currentVariables(agent, run) : run.variables;
  return Object.entries(variables).map(([name, value]) => ({
    name,
    value,
    isDefault: !Object.hasOwn(run.variables, name),
  }));
}

function answeredBy(events: readonly RunEvent[]): string | undefined {
  const model = events.findLast((event) => event.type === 'model-replied')?.exchange?.model;
  return model === WALKER ? undefined : model;
}
