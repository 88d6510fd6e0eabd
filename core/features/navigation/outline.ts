import type { Agent, Exit, Stage } from '../../model/agent';
import { firstStage } from '../../model/stages';
import type { Tool } from '../../model/tool';
import type { JsonObject } from '../../syntax/json-node';
import { contentSpan, type JsonString } from '../../syntax/json-string';
import { compareSpans, emptySpanAt, type Span } from '../../syntax/span';
import { safeStart } from '../output/markup';

export interface OutlineItem {
  readonly kind: 'state' | 'edge' | 'tool';
  readonly name: string;
  readonly detail: string;
  readonly span: Span;
  readonly nameSpan: Span;
  readonly children: readonly OutlineItem[];
}

const MAX_DETAIL_LENGTH = 80;

export function outlineOf(agent: Agent): OutlineItem[] {
  const start = firstStage(agent);
  return inFileOrder([
    ...agent.generalTools.map(toolItem),
    ...agent.stages.map((stage) => stateItem(stage, stage === start)),
  ]);
}

function stateItem(stage: Stage, isStart: boolean): OutlineItem {
  return {
    ...itemFor('state', stage.node, stage.label),
    detail: isStart ? 'starting state' : '',
    children: inFileOrder([...stage.exits.map(edgeItem), ...stage.tools.map(toolItem)]),
  };
}

function edgeItem(exit: Exit): OutlineItem {
  const item = itemFor('edge', exit.node, exit.destination);
  const detail = safeStart(exit.description?.value ?? '', MAX_DETAIL_LENGTH).replace(/\s+/g, ' ');
  return { ...item, name: `→ ${item.name}`, detail };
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
