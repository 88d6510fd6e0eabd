import { misspelledKeys } from '../../dialects/shape/misspelled-keys';
import { KEYS } from '../../dialects/keys';
import type { Agent, State } from '../../model/agent';
import { destinationOf } from '../../model/stages';
import { cachedPer } from '../../syntax/cached';
import { isAbsentOrNull, valueAt } from '../../syntax/json-node';

/** Whether some way out of the state is miswritten, so that nobody can say where it leads. */
export function hasUnclearEdge(agent: Agent, state: State): boolean {
  return hasUnreadEdge(agent, state) || state.edges.some((edge) => !destinationOf(agent, edge));
}

/** Whether some way out of the state does not even give a name to go by. */
export function hasUnreadEdge(agent: Agent, state: State): boolean {
  const list = valueAt(state.node, KEYS.edges);
  if (isAbsentOrNull(list)) {
    return state.node.properties.some(({ key }) => misspelledEdgeKeys(agent).has(key));
  }
  const written = list?.kind === 'array' ? list.items.length : Infinity;
  return state.edges.filter((edge) => edge.destination?.value).length < written;
}

const misspelledEdgeKeys = cachedPer(
  (agent: Agent) =>
    new Set(
      misspelledKeys(agent).flatMap(({ key, expected }) => (expected === KEYS.edges ? key : [])),
    ),
);
