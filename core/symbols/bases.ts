import type { Agent } from '../model/agent';
import { isFlex } from '../model/components';
import { stageAt } from '../model/stages';
import { templatesIn, type Template } from '../model/templates';
import { cachedPer } from '../syntax/cached';
import { hasSameSummary, rewordingsBetween } from './summary';

// What is known of an agent is kept under one of two objects, which an edit replaces only if it
// may have changed what they stand for.

/** The same object while no summary changes, that of the general part included. */
export function graphBasisOf(agent: Agent): object {
  return basesOf(agent).graph;
}

/** The same object while no summary changes, nor the prose that all stages share. */
export function stageBasisOf(agent: Agent): object {
  return basesOf(agent).stage;
}

/** Computes once for a graph, from summaries alone. The result must hold no node and no offset. */
export function cachedPerGraph<Result extends NonNullable<unknown>>(
  compute: (agent: Agent) => Result,
): (agent: Agent) => Result {
  const slotOf = cachedPer<object, { result?: Result }>(() => ({}));
  return (agent) => (slotOf(graphBasisOf(agent)).result ??= compute(agent));
}

interface Bases {
  readonly graph: object;
  readonly stage: object;
}

/** By lineage, the version that was last asked about. */
const latest = new WeakMap<object, Agent>();

const basesOf: (agent: Agent) => Bases = cachedPer((agent) => {
  const earlier = latest.get(agent.lineage);
  latest.set(agent.lineage, agent);
  return (earlier && inheritedBases(earlier, agent)) ?? { graph: {}, stage: {} };
});

function inheritedBases(earlier: Agent, agent: Agent): Bases | undefined {
  const rewordings = rewordingsBetween(earlier.root, agent.root);
  let stageBasis = basesOf(earlier).stage;
  for (const { before, after } of rewordings ?? []) {
    const stage = stageAt(agent, after.span.start);
    const template = templatesIn(agent, stage).find(({ string }) => string === after);
    if (!template || !hasSameSummary(before, template)) {
      return undefined;
    }
    stageBasis = isSeenElsewhere(agent, template) ? {} : stageBasis;
  }
  return rewordings && { graph: basesOf(earlier).graph, stage: stageBasis };
}

/** Whether the model is given these words in other stages too. */
function isSeenElsewhere(agent: Agent, { stage, string }: Template): boolean {
  return !stage || string === stage.global?.condition || isFlex(agent, stage.component);
}
