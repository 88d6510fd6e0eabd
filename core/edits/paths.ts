import { FLOW_KEYS, KEYS } from '../dialects/keys';
import { stageKeysOf } from '../dialects/stage-keys';
import type { Agent, Exit, Stage } from '../model/agent';
import { itemsAt, nodesAround, propertiesOf, propertyOf, type JsonNode } from '../syntax/json-node';
import type { JsonString } from '../syntax/json-string';
import type { EdgeKind } from './flows/flow-edges';
import { NODE_FORMS } from './flows/node-forms';
import { componentOfNew, type NodeDetails } from './flows/nodes';

/** Keys and indexes from the agent down. Unlike a span, it can name what is not written yet. */
export type Path = readonly (string | number)[];

/** Where the strings of a new part will be, once the changes that add it are made. */
export interface Blanks {
  /** Each place that spells its name. */
  readonly name: readonly Path[];
  /** Its prompt, condition or description. */
  readonly text: readonly Path[];
}

const IN_FLOW_EDGE: Partial<Record<EdgeKind, Path>> = {
  model: [FLOW_KEYS.condition, 'prompt'],
  equation: [FLOW_KEYS.condition, 'equations', 0, 'left'],
};

export function blanksOfNewStage(agent: Agent, details: NodeDetails): Blanks {
  const keys = stageKeysOf(agent);
  const stage = pathOfNext(agent, (componentOfNew(details) ?? agent).node, keys.list);
  const name = [...stage, KEYS.name];
  if (agent.dialect.kind === 'flow') {
    const { firstBlank } = NODE_FORMS[details.type ?? 'conversation'];
    const text = firstBlank && !details.reference ? [[...stage, ...firstBlank]] : [];
    return { name: [name], text };
  }
  const start = agent.stages.length === 0 ? [[keys.start]] : [];
  return { name: [name, ...start], text: [[...stage, KEYS.statePrompt]] };
}

/** A fixed edge of a flow has none. */
export function blanksOfNewExit(agent: Agent, stage: Stage, kind: EdgeKind | undefined): Blanks {
  const edge = pathOfNext(agent, stage.node, KEYS.edges);
  const blank = agent.dialect.kind === 'flow' ? kind && IN_FLOW_EDGE[kind] : [KEYS.description];
  return { name: [], text: blank ? [[...edge, ...blank]] : [] };
}

export function blanksOfNewParameter(agent: Agent, exit: Exit, name: string): Blanks {
  const parameters = [...pathOf(agent, exit.node), KEYS.parameters];
  const property = [...parameters, 'properties', name];
  const required = [...parameters, 'required', itemsAt(exit.parameters?.node, 'required').length];
  return { name: [property, required], text: [[...property, KEYS.description]] };
}

/** `holder` is a stage, a component or the flow. */
export function blanksOfNewTool(agent: Agent, holder: { readonly node: JsonNode }): Blanks {
  const tool = pathOfNext(agent, holder.node, KEYS.tools);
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
