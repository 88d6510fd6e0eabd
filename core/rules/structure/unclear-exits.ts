import { misspelledKeys } from '../../dialects/shape/misspelled-keys';
import { KEYS } from '../../dialects/keys';
import type { Agent, Stage } from '../../model/agent';
import { destinationOf } from '../../model/stages';
import { cachedPer } from '../../syntax/cached';
import { isAbsentOrNull, valueAt } from '../../syntax/json-node';

/** Whether some way out of the state is miswritten, so that nobody can say where it leads. */
export function hasUnclearExit(agent: Agent, stage: Stage): boolean {
  return hasUnreadExit(agent, stage) || stage.exits.some((exit) => !destinationOf(agent, exit));
}

/** Whether some way out of the state does not even give a name to go by. */
export function hasUnreadExit(agent: Agent, stage: Stage): boolean {
  const list = valueAt(stage.node, KEYS.edges);
  if (isAbsentOrNull(list)) {
    return stage.node.properties.some(({ key }) => misspelledEdgeKeys(agent).has(key));
  }
  const written = list?.kind === 'array' ? list.items.length : Infinity;
  return stage.exits.filter((exit) => exit.destination?.value).length < written;
}

const misspelledEdgeKeys = cachedPer(
  (agent: Agent) =>
    new Set(
      misspelledKeys(agent).flatMap(({ key, expected }) => (expected === KEYS.edges ? key : [])),
    ),
);
