import type { Agent } from '../model/agent';
import { stageIds } from '../model/stages';
import { cachedPer } from '../syntax/cached';
import { nearestName } from '../syntax/nearest-name';
import { quote, quoteList } from '../syntax/wording';

/** Each search compares every state's name, so a file full of wrong names gets only this many. */
const MAX_SEARCHES = 50;

const searchesIn = cachedPer((agent: Agent) => ({
  names: stageIds(agent),
  results: new Map<string, string | undefined>(),
}));

export function nearestStage(agent: Agent, name: string): string | undefined {
  const { names, results } = searchesIn(agent);
  if (!results.has(name) && results.size < MAX_SEARCHES) {
    results.set(name, nearestName(name, names));
  }
  return results.get(name);
}

/** The way out for a name that no state has. */
export function adviceOnUnknownStage(agent: Agent, name: string): string {
  const nearest = nearestStage(agent, name);
  if (nearest !== undefined) {
    return `Did you mean ${quote(nearest)}?`;
  }
  const { names } = searchesIn(agent);
  return names.length > 0
    ? `Add it, or use one of ${quoteList(names)}.`
    : 'Add it, or remove this.';
}

/** Whether a state lacks a usable name. A name that seems unknown may then be meant for it. */
export const hasNamelessStage = cachedPer((agent: Agent): boolean => {
  const { stagesNode, stages } = agent;
  if (stagesNode?.kind !== 'array') {
    return stagesNode?.kind === 'object' || stagesNode?.kind === 'string';
  }
  return stages.length < stagesNode.items.length || stages.some((stage) => stage.id === '');
});
