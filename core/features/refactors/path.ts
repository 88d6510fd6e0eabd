import { KEYS } from '../../dialects/keys';
import type { Agent, Stage } from '../../model/agent';
import { itemsAt, propertyOf, type JsonNode } from '../../syntax/json-node';
import type { JsonString } from '../../syntax/json-string';

/** Keys and indexes from the agent down. Unlike a span, it can name what is not written yet. */
export type Path = readonly (string | number)[];

export function pathOfState(agent: Agent, stage: Stage): Path {
  return [KEYS.states, itemsAt(agent.node, KEYS.states).indexOf(stage.node)];
}

/** From `owner` to the item that its list at `key` gets next. */
export function pathOfNext(owner: JsonNode | undefined, key: string): Path {
  return [key, itemsAt(owner, key).length];
}

/** The string at the path or, where the value there is no string, its key. */
export function stringAtPath(agent: Agent, path: Path): JsonString | undefined {
  let node: JsonNode | undefined = agent.node;
  let key: JsonString | undefined;
  for (const step of path) {
    if (typeof step === 'number') {
      key = undefined;
      node = node?.kind === 'array' ? node.items[step] : undefined;
    } else {
      const property = propertyOf(node, step);
      key = property?.key;
      node = property?.value;
    }
  }
  return node?.kind === 'string' ? node : key;
}
