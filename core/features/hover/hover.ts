import type { Agent } from '../../model/agent';
import { allTools, stageAt, toolsIn } from '../../model/stages';
import { componentOf, stageOf, toolsOf } from '../../symbols/identity';
import { occurrenceAt, type Occurrence } from '../../symbols/occurrences';
import type { Inputs } from '../../symbols/variables/origins';
import { nodesAround } from '../../syntax/json-node';
import type { JsonTree } from '../../syntax/json-tree';
import type { Span } from '../../syntax/span';
import { loadCounter } from '../../tokens/load-counter';
import { paragraphs, type Markup } from '../output/markup';
import { describeKey } from '../schema-help/service';
import { stringAround } from '../schema-help/slice';
import { templateAt } from '../navigation/template-at';
import { equationAt, equationHover } from './equation';
import { componentHover, stageHover } from './stage';
import { toolHover } from './tool';
import { variableHover } from './variable';

export interface HoverOptions {
  readonly inputs: Inputs;
  readonly markup: Markup;
}

export interface Hover {
  readonly span: Span;
  /** In the markup that was asked for. */
  readonly text: string;
}

export async function hoverAt(
  tree: JsonTree,
  agent: Agent,
  offset: number,
  options: HoverOptions,
): Promise<Hover | undefined> {
  const own = await tokenHover(tree, agent, offset, options);
  const exit = equationAt(agent, offset);
  if (!exit) {
    return own;
  }
  const span = own?.span ?? stringAround(agent.node, offset)?.span ?? exit.when.node.span;
  return { span, text: paragraphs(equationHover(agent, exit, options.markup), own?.text) };
}

/** About the name or the key under the cursor. */
async function tokenHover(
  tree: JsonTree,
  agent: Agent,
  offset: number,
  options: HoverOptions,
): Promise<Hover | undefined> {
  const occurrence = occurrenceAt(agent, offset);
  if (!occurrence || occurrence.isDoubtful) {
    return keyHover(tree, agent, offset, options.markup);
  }
  const text = await symbolHover(agent, occurrence, options);
  return text === undefined ? undefined : { span: occurrence.extent ?? occurrence.span, text };
}

async function symbolHover(
  agent: Agent,
  occurrence: Occurrence,
  { inputs, markup }: HoverOptions,
): Promise<string | undefined> {
  const { kind, name, span, string } = occurrence;
  const here = stageAt(agent, span.start);
  switch (kind) {
    case 'state':
    case 'node-id': {
      // Of two states with one name, a definition stands for its own.
      const stage =
        here?.key === string || here?.label === string ? here : stageOf(agent, occurrence);
      return stage && stageHover(agent, stage, await loadCounter(), markup);
    }
    case 'tool': {
      const nearestFirst = [...toolsIn(agent, here), ...allTools(agent)];
      const tool =
        nearestFirst.find((each) => each.name === string) ??
        nearestFirst.find((each) => each.name?.value === name);
      return tool && toolHover(agent, tool, markup);
    }
    case 'tool-id': {
      const [tool] = toolsOf(agent, occurrence);
      return tool && toolHover(agent, tool, markup);
    }
    case 'component-id': {
      const component = componentOf(agent, occurrence);
      return component && componentHover(agent, component, markup);
    }
    case 'variable': {
      const template = templateAt(agent, span.start);
      return variableHover(agent, name, template, inputs, markup);
    }
  }
}

async function keyHover(
  tree: JsonTree,
  agent: Agent,
  offset: number,
  markup: Markup,
): Promise<Hover | undefined> {
  const isOnValue = nodesAround(agent.node, offset).at(-1)?.kind !== 'object';
  const key = isOnValue ? undefined : stringAround(agent.node, offset);
  const description = key && (await describeKey(tree, agent, key.span.start + 1));
  return description ? { span: key.span, text: markup.text(description) } : undefined;
}
