import type { Agent } from '../model/agent';
import { isFlex } from '../model/components';
import { stageAt } from '../model/stages';
import { templatesIn, type Template } from '../model/templates';
import { cachedPer } from '../syntax/cached';
import { hasSameNames, hasSameSummary, rewordingsBetween } from './summary';

// What is known of an agent is kept under one of two objects, which an edit replaces only if it
// may have changed what they stand for.

/** The same object while no summary changes, that of the general part included. */
export function graphBasisOf(agent: Agent): object {
  return basesOf(agent).graph;
}

/** The same object while only prose changes, and neither a variable in it nor what all stages share. */
export function stageBasisOf(agent: Agent): object {
  return basesOf(agent).stage;
}

/** Computes once for a graph, from summaries alone. The result must hold no node and no offset. */
export function cachedPerGraph<Result extends object | boolean>(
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
  let bases = rewordings && basesOf(earlier);
  for (const rewording of rewordings ?? []) {
    const { before, after } = rewording;
    const stage = stageAt(agent, after.span.start);
    const template = templatesIn(agent, stage).find(({ string }) => string === after);
    if (!bases || !template || !hasSameNames(before, template)) {
      return undefined;
    }
    bases = {
      graph: hasSameSummary(rewording) ? bases.graph : {},
      stage: isSeenElsewhere(agent, template) ? {} : bases.stage,
    };
  }
  return bases;
}

/** Whether the model is given these words in other stages too. */
function isSeenElsewhere(agent: Agent, { stage, string }: Template): boolean {
  return !stage || string === stage.global?.condition || isFlex(agent, stage.component);
}
