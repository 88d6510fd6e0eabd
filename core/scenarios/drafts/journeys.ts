import type { Agent, Exit, Stage } from '../../model/agent';
import { componentEnteredBy, isFlex, jumpTargets, startOfComponent } from '../../model/components';
import { destinationOf, firstStage } from '../../model/stages';
import { groupedBy } from '../../syntax/grouped';
import { afterArrival, afterLeaving, NO_NEEDS, type Needs } from './needs';

/** A way from the start that a call can really take, and what a test must arrange for it. */
export interface Journey {
  readonly at: Stage;
  /** The last step and what came before it. Absent at the start. */
  readonly last?: Step & { readonly before: Journey };
  /** The stage that runs the component which the call is in. */
  readonly within?: Stage;
  readonly needs: Needs;
}

export interface Step {
  readonly from: Stage;
  readonly to: Stage;
  readonly via: 'exit' | 'jump' | 'enter' | 'leave';
  readonly exit?: Exit;
}

/** A later equation may need other values than the shortest way to it allows. */
const MAX_WAYS_TO_A_STAGE = 12;

/** For each stage that a call can leave, ways to get there, the shortest first. */
export function journeysByStage(agent: Agent): Map<Stage, Journey[]> {
  const start = firstStage(agent);
  const queue: Journey[] = start
    ? [{ at: start, needs: afterArrival(agent, NO_NEEDS, start) }]
    : [];
  const ways = new Map<string, Set<string>>();
  const isNew = (journey: Journey): boolean => {
    const place = placeOf(journey);
    const known = ways.get(place) ?? new Set();
    ways.set(place, known);
    const { size } = known;
    return size < MAX_WAYS_TO_A_STAGE && known.add(summaryOf(journey.needs)).size > size;
  };
  queue.forEach(isNew);
  for (const journey of queue) {
    queue.push(...onwardFrom(agent, journey).filter(isNew));
  }
  return groupedBy(queue, ({ at }) => at);
}

/** Each journey that is one step longer: by the exits in their order, then by jumps. */
export function onwardFrom(agent: Agent, journey: Journey): Journey[] {
  const { at, last, within, needs } = journey;
  const component = last?.via === 'leave' ? undefined : componentEnteredBy(agent, at);
  const inner = component && startOfComponent(agent, component);
  if (inner) {
    return [stepTo(agent, journey, { to: inner, via: 'enter' }, needs, at)];
  }
  if (at.work.kind === 'end') {
    return within ? [stepTo(agent, journey, { to: within, via: 'leave' }, needs, undefined)] : [];
  }
  const origin = last?.via === 'jump' ? last.before : undefined;
  const endOf = (exit: Exit) => (exit.goesBack ? origin?.at : destinationOf(agent, exit));
  const exits = at.exits.filter(endOf);
  const jumps = at.work.kind === 'talk' ? jumpTargets(agent, at.component) : [];
  const steps = [
    ...exits.map((exit) => ({ to: endOf(exit), via: 'exit', exit }) as const),
    ...jumps.filter((to) => to !== at).map((to) => ({ to, via: 'jump', exit: undefined }) as const),
  ];
  return steps.flatMap(({ to, via, exit }) => {
    const isFree = isFlex(agent, at.component);
    const after = isFree ? needs : afterLeaving(agent, needs, at, exits, exit);
    return to && after ? stepTo(agent, journey, { to, via, exit }, after, within) : [];
  });
}

export function stepsOf(journey: Journey): Step[] {
  const steps: Step[] = [];
  for (let { last } = journey; last; { last } = last.before) {
    steps.push(last);
  }
  return steps.reverse();
}

/** Whether the call stays where the journey ends, until the caller has spoken. */
export function waitsForCaller({ at }: Pick<Journey, 'at'>): boolean {
  return at.work.kind === 'talk' && !at.exits.some(({ when, to }) => when.kind === 'skip' && to);
}

function stepTo(
  agent: Agent,
  before: Journey,
  step: Omit<Step, 'from'>,
  needs: Needs,
  within: Stage | undefined,
): Journey {
  const last = { ...step, from: before.at, before };
  return { at: step.to, last, within, needs: afterArrival(agent, needs, step.to) };
}

/** All that decides which steps there are, the values aside. */
function placeOf({ at, last, within }: Journey): string {
  return JSON.stringify([at.id, within?.id, last?.via === 'leave', last?.via === 'jump']);
}

function summaryOf({ tests, outcomes, setters }: Needs): string {
  return JSON.stringify([
    [
      ...new Set(tests.map(({ condition, holds }) => `${condition.node.span.start} ${holds}`)),
    ].sort(),
    [...outcomes].map(([{ id }, succeeds]) => `${id} ${succeeds}`).sort(),
    [...setters].map(([name, { stage }]) => `${name} ${stage.id}`).sort(),
  ]);
}
