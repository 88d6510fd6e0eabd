import type { Agent, Exit, Stage } from '../../model/agent';
import { stagesWithin, startOfComponent } from '../../model/components';
import type { Component } from '../../model/stage';
import { firstStage, ownTools } from '../../model/stages';
import type { Tool } from '../../model/tool';
import { componentHolding, goesByIds } from '../../symbols/identity';
import type { JsonObject } from '../../syntax/json-node';
import { contentSpan, type JsonString } from '../../syntax/json-string';
import { compareSpans, emptySpanAt, type Span } from '../../syntax/span';
import { safeStart } from '../output/markup';
import { wordsOf } from '../output/stage-words';
import { conditionInWords, destinationTitle } from './exit-words';

export interface OutlineItem {
  readonly kind: 'state' | 'edge' | 'tool' | 'component';
  readonly name: string;
  readonly detail: string;
  readonly span: Span;
  readonly nameSpan: Span;
  readonly children: readonly OutlineItem[];
}

const MAX_DETAIL_LENGTH = 80;

export function outlineOf(agent: Agent): OutlineItem[] {
  const start = firstStage(agent);
  const tools = ownTools(agent, undefined).filter((tool) => !componentHolding(agent, tool));
  return inFileOrder([
    ...tools.map(toolItem),
    ...stagesWithin(agent, undefined).map((stage) => stageItem(agent, stage, stage === start)),
    ...agent.components.map((component) => componentItem(agent, component)),
  ]);
}

/** The string that holds a stage's title. */
export function titleStringOf({ label, key }: Stage): JsonString | undefined {
  return label?.value.trim() ? label : key;
}

function componentItem(agent: Agent, component: Component): OutlineItem {
  const start = startOfComponent(agent, component);
  return {
    ...itemFor('component', component.node, component.label ?? component.key),
    detail: 'component',
    children: inFileOrder([
      ...component.tools.map(toolItem),
      ...stagesWithin(agent, component).map((stage) => stageItem(agent, stage, stage === start)),
    ]),
  };
}

function stageItem(agent: Agent, stage: Stage, isStart: boolean): OutlineItem {
  const traits = [stage.type?.value, isStart && wordsOf(agent).start, stage.global && 'global'];
  return {
    ...itemFor('state', stage.node, titleStringOf(stage)),
    detail: traits.filter(Boolean).join(' · '),
    children: inFileOrder([
      ...stage.exits.map((exit) => edgeItem(agent, exit)),
      ...stage.tools.map(toolItem),
    ]),
  };
}

function edgeItem(agent: Agent, exit: Exit): OutlineItem {
  const item = itemFor('edge', exit.node, exit.destination);
  const title = destinationTitle(agent, exit);
  const nowhere = goesByIds(agent) ? '(not connected)' : item.name;
  return {
    ...item,
    name: exit.goesBack ? '← (back)' : `→ ${title?.trim() ? title : nowhere}`,
    detail: safeStart(conditionInWords(exit) ?? '', MAX_DETAIL_LENGTH).replace(/\s+/g, ' '),
  };
}

function toolItem(tool: Tool): OutlineItem {
  const item = itemFor('tool', tool.node, tool.name);
  return { ...item, detail: tool.type === item.name ? '' : (tool.type ?? '') };
}

function itemFor(
  kind: OutlineItem['kind'],
  node: JsonObject,
  name: JsonString | undefined,
): OutlineItem {
  return {
    kind,
    // Editors refuse a symbol with a blank name.
    name: name?.value.trim() ? name.value : '(no name)',
    detail: '',
    span: node.span,
    nameSpan: name ? contentSpan(name) : emptySpanAt(node.span.start),
    children: [],
  };
}

function inFileOrder(items: OutlineItem[]): OutlineItem[] {
  return items.sort((first, second) => compareSpans(first.span, second.span));
}
