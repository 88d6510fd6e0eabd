import { KEYS } from '../dialects/keys';
import type { Agent, Exit, Stage } from '../model/agent';
import { itemsAt, nodesAround, propertiesOf, propertyOf, type JsonNode } from '../syntax/json-node';
import type { JsonString } from '../syntax/json-string';

/** Keys and indexes from the agent down. Unlike a span, it can name what is not written yet. */
export type Path = readonly (string | number)[];

/** Where the strings of a new part will be, once the changes that add it are made. */
export interface Blanks {
  /** Each place that spells its name. */
  readonly name: readonly Path[];
  /** Its prompt, condition or description. */
  readonly text: readonly Path[];
}

export function blanksOfNewStage(agent: Agent): Blanks {
  const stage = pathOfNext(agent, agent.node, KEYS.states);
  const start = agent.stages.length === 0 ? [[KEYS.startingState]] : [];
  return { name: [[...stage, KEYS.name], ...start], text: [[...stage, KEYS.statePrompt]] };
}

export function blanksOfNewExit(agent: Agent, stage: Stage): Blanks {
  return { name: [], text: [[...pathOfNext(agent, stage.node, KEYS.edges), KEYS.description]] };
}

export function blanksOfNewParameter(agent: Agent, exit: Exit, name: string): Blanks {
  const parameters = [...pathOf(agent, exit.node), KEYS.parameters];
  const property = [...parameters, 'properties', name];
  const required = [...parameters, 'required', itemsAt(exit.parameters?.node, 'required').length];
  return { name: [property, required], text: [[...property, KEYS.description]] };
}

export function blanksOfNewTool(agent: Agent, stage: Stage): Blanks {
  const tool = pathOfNext(agent, stage.node, KEYS.tools);
  return { name: [[...tool, KEYS.name]], text: [[...tool, KEYS.description]] };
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

/** To the item that the list of `owner` at `key` gets next. */
function pathOfNext(agent: Agent, owner: JsonNode, key: string): Path {
  return [...pathOf(agent, owner), key, itemsAt(owner, key).length];
}

function pathOf(agent: Agent, node: JsonNode): Path {
  const around = nodesAround(agent.node, node.span.start + 1);
  return around
    .slice(0, around.indexOf(node))
    .map((parent, depth) => stepTo(parent, around[depth + 1]));
}

function stepTo(parent: JsonNode, child: JsonNode | undefined): string | number {
  return parent.kind === 'array'
    ? parent.items.findIndex((item) => item === child)
    : (propertiesOf(parent).find(({ value }) => value === child)?.key.value ?? '');
}
