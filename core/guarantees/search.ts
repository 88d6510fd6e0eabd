import type { Agent } from '../model/agent';
import type { Inputs } from '../symbols/variables/origins';
import { factsAfter, keyOfFacts, NO_FACTS, type Facts } from './facts';
import { stepsFrom, type Position, type Step } from './steps';

/** A kind of route: one that takes no barred step, until it has made enough hits. */
export interface Quest {
  readonly isHit: (step: Step) => boolean;
  readonly hits?: number;
  readonly isBarred?: (step: Step) => boolean;
}

/** "none" is a proof. "unsure": the graph has such a route, but the file does not show that a call can take it. */
export type Found = readonly Step[] | 'none' | 'unsure';

/** How many routes are tried where the graph's shortest one is shut. */
const MAX_ROUTES = 1000;

interface Trail {
  readonly step: Step;
  readonly hits: number;
  readonly facts: Facts;
  readonly before: Trail | undefined;
}

/** The shortest such route that a call can really take. */
export function findRoute(agent: Agent, quest: Quest, inputs: Inputs): Found {
  const shortest = routeInGraph(agent, quest);
  if (!shortest) {
    return 'none';
  }
  const learn = (facts: Facts | undefined, step: Step) =>
    facts && factsAfter(agent, facts, step, inputs);
  if (shortest.reduce(learn, NO_FACTS)) {
    return shortest;
  }
  const keyOf = ({ step, hits, facts }: Trail) =>
    `${hits} ${keyOfPosition(step.to, Infinity)} ${keyOfFacts(facts)}`;
  return search(agent, quest, { learn, keyOf, limit: MAX_ROUTES }) ?? 'unsure';
}

/** The shortest such route if every equation could go either way. Where there is none, no call has one. */
export function routeInGraph(agent: Agent, quest: Quest): Step[] | undefined {
  // Going back leads only to where the call has been. That matters for a count alone, and there a
  // jump within a jump could as well be repeated as it is, so the latest jump tells enough.
  const depth = (quest.hits ?? 1) > 1 ? 1 : 0;
  const keyOf = ({ step, hits }: Trail) => `${hits} ${keyOfPosition(step.to, depth)}`;
  return search(agent, quest, { learn: (facts) => facts, keyOf, limit: Infinity });
}

/** Every step that the graph allows before a barred one. */
export function stepsBefore(agent: Agent, isBarred?: Quest['isBarred']): Step[] {
  const steps: Step[] = [];
  const note = (step: Step): boolean => {
    steps.push(step);
    return false;
  };
  routeInGraph(agent, { isHit: note, isBarred });
  return steps;
}

interface Method {
  /** Nothing for a step that cannot be taken. */
  readonly learn: (facts: Facts, step: Step) => Facts | undefined;
  /** Of the trails with one key, only the first goes on. */
  readonly keyOf: (trail: Trail) => string;
  readonly limit: number;
}

/** Breadth first. */
function search(
  agent: Agent,
  { isHit, hits = 1, isBarred }: Quest,
  { learn, keyOf, limit }: Method,
): Step[] | undefined {
  // A map's iterator also visits what is added on the way, so the map is the queue.
  const trails = new Map<string, Trail | undefined>([['', undefined]]);
  for (const before of trails.values()) {
    for (const step of stepsFrom(agent, before?.step.to)) {
      const facts = isBarred?.(step) ? undefined : learn(before?.facts ?? NO_FACTS, step);
      if (!facts) {
        continue;
      }
      const trail = { step, before, facts, hits: (before?.hits ?? 0) + (isHit(step) ? 1 : 0) };
      if (trail.hits >= hits) {
        return routeOf(trail);
      }
      const key = keyOf(trail);
      if (!trails.has(key) && trails.size <= limit) {
        trails.set(key, trail);
      }
    }
  }
  return undefined;
}

/** `depth` is how many of the jumps that led there count. */
function keyOfPosition({ stage, host, hasReturned, jump }: Position, depth: number): string {
  const own = `${stage.node.span.start}/${host?.node.span.start ?? ''}${hasReturned ? '!' : ''}`;
  return jump && depth > 0
    ? `${own}<${jump.to.node.span.start}<${keyOfPosition(jump.from, depth - 1)}`
    : own;
}

function routeOf(last: Trail): Step[] {
  const route: Step[] = [];
  for (let trail: Trail | undefined = last; trail; trail = trail.before) {
    route.push(trail.step);
  }
  return route.reverse();
}
