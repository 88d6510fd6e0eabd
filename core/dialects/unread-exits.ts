import type { Agent, Stage } from '../model/agent';
import { cachedByContent, cachedPer } from '../syntax/cached';
import { childrenOf, isAbsentOrNull, stringAt, valueAt, type JsonNode } from '../syntax/json-node';
import { FLOW_KEYS, KEYS } from './keys';
import { misspelledKeys } from './shape/misspelled-keys';

/** Whether some way out of the stage does not even give a name to go by. */
export function hasUnreadExit(agent: Agent, stage: Stage): boolean {
  if (agent.dialect.kind === 'flow') {
    const read = [...stage.exits, ...stage.examples].filter(
      ({ destination }) => destination?.value,
    );
    return destinationsOfNode(stage.node) > read.length;
  }
  const list = valueAt(stage.node, KEYS.edges);
  if (isAbsentOrNull(list)) {
    return stage.node.properties.some(({ key }) => misspelledEdgeKeys(agent).has(key));
  }
  const written = list?.kind === 'array' ? list.items.length : Infinity;
  return stage.exits.filter((exit) => exit.destination?.value).length < written;
}

/** Under any key: a node of an unknown type may have exits of unknown kinds. */
function destinationsWrittenIn(node: JsonNode): number {
  const own = stringAt(node, FLOW_KEYS.destination)?.value ? 1 : 0;
  return childrenOf(node).reduce((count, child) => count + destinationsWrittenIn(child), own);
}

const destinationsOfNode = cachedByContent(destinationsWrittenIn);

const misspelledEdgeKeys = cachedPer(
  (agent: Agent) =>
    new Set(
      misspelledKeys(agent).flatMap(({ key, expected }) => (expected === KEYS.edges ? key : [])),
    ),
);
