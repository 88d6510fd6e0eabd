import type { Agent, Edge, State } from '../../model/agent';
import { firstState } from '../../model/stages';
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
  const start = firstState(agent);
  return inFileOrder([
    ...agent.generalTools.map(toolItem),
    ...agent.states.map((state) => stateItem(state, state === start)),
  ]);
}

function stateItem(state: State, isStart: boolean): OutlineItem {
  return {
    ...itemFor('state', state.node, state.name),
    detail: isStart ? 'starting state' : '',
    children: inFileOrder([...state.edges.map(edgeItem), ...state.tools.map(toolItem)]),
  };
}

function edgeItem(edge: Edge): OutlineItem {
  const item = itemFor('edge', edge.node, edge.destination);
  const detail = safeStart(edge.description?.value ?? '', MAX_DETAIL_LENGTH).replace(/\s+/g, ' ');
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
