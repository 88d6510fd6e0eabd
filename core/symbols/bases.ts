import type { Agent } from '../model/agent';
import { isFlex } from '../model/components';
import { stageAt } from '../model/stages';
import { templatesIn, type Template } from '../model/templates';
import { cachedPer } from '../syntax/cached';
import { callsToolInBrackets } from './mentions/candidates';
import {
  hasSameSummary,
  isProse,
  namesBroughtOrTaken,
  rewordingsBetween,
  type Rewording,
} from './summary';
import { fileOrigins } from './variables/origins';

// What is known of an agent is kept under one of three objects, which an edit replaces only if it
// may have changed what they stand for.

/** The same object while every word means what it did: no stage, tool or variable comes, goes or is renamed. */
export function nameBasisOf(agent: Agent): object {
  return basesOf(agent).names;
}

/** The same object while no summary changes, the general part's included, but for a stage's name. */
export function namelessBasisOf(agent: Agent): object {
  return basesOf(agent).nameless;
}

/** The same object while both of those are, and so while no summary changes at all. */
export function graphBasisOf(agent: Agent): object {
  return pairOf(nameBasisOf(agent))(namelessBasisOf(agent));
}

/**
 * The same object while only the names of stages change, or prose that is neither shared by all
 * stages nor brings or takes the name of a variable.
 */
export function stageBasisOf(agent: Agent): object {
  return basesOf(agent).stage;
}

// The results of these three must hold no node and no offset.

/** Computes once from the names of stages, tools and variables, and from where they are given. */
export const cachedPerNames = cachedOn(nameBasisOf);

/** Computes once from summaries, for a result that does not depend on what any stage is called. */
export const cachedAcrossRenames = cachedOn(namelessBasisOf);

/** Computes once from summaries. */
export const cachedPerGraph = cachedOn(graphBasisOf);

const pairOf = cachedPer(() => cachedPer(() => ({})));

function cachedOn(basisOf: (agent: Agent) => object) {
  return <Result extends object | boolean>(compute: (agent: Agent) => Result) => {
    const slotOf = cachedPer<object, { result?: Result }>(() => ({}));
    return (agent: Agent): Result => (slotOf(basisOf(agent)).result ??= compute(agent));
  };
}

interface Bases {
  readonly names: object;
  readonly nameless: object;
  readonly stage: object;
}

/** By lineage, the version that was last asked about. */
const latest = new WeakMap<object, Agent>();

const basesOf: (agent: Agent) => Bases = cachedPer((agent) => {
  const earlier = latest.get(agent.lineage);
  latest.set(agent.lineage, agent);
  return (earlier && inheritedBases(earlier, agent)) ?? { names: {}, nameless: {}, stage: {} };
});

function inheritedBases(earlier: Agent, agent: Agent): Bases | undefined {
  return rewordingsBetween(earlier.root, agent.root)?.reduce<Bases | undefined>(
    (bases, rewording) => bases && basesAfter(bases, agent, rewording),
    basesOf(earlier),
  );
}

function basesAfter(bases: Bases, agent: Agent, rewording: Rewording): Bases | undefined {
  const { after } = rewording;
  const stage = stageAt(agent, after.span.start);
  if (after === stage?.label) {
    return { ...bases, names: {} };
  }
  const template = templatesIn(agent, stage).find(({ string }) => string === after);
  if (!template || !isProse(template) || !keepsMeanings(agent, rewording)) {
    return undefined;
  }
  return {
    names: bases.names,
    nameless: hasSameSummary(rewording) ? bases.nameless : {},
    stage: isSeenElsewhere(agent, template) ? {} : bases.stage,
  };
}

/** Whether the words of other stages mean what they did. A variable that the file sets has its name anyway. */
function keepsMeanings(agent: Agent, rewording: Rewording): boolean {
  return (
    callsToolInBrackets(rewording.before) === callsToolInBrackets(rewording.after) &&
    namesBroughtOrTaken(rewording).every((name) => fileOrigins(agent).has(name))
  );
}

/** Whether the model is given these words in other stages too. */
function isSeenElsewhere(agent: Agent, { stage, string }: Template): boolean {
  return !stage || string === stage.global?.condition || isFlex(agent, stage.component);
}
