import { NODE_TYPES, type NodeType } from '../../dialects/flows/read-node';
import { FLOW_KEYS, KEYS } from '../../dialects/keys';
import type { Agent, Stage } from '../../model/agent';
import type { Component } from '../../model/stage';
import { propertyOf, valueAt } from '../../syntax/json-node';
import { touches } from '../../syntax/span';
import { setProperty, type Change, type NewValue } from '../change';
import { fixedEdge } from './flow-edges';
import { unusedEdgeKey, unusedNodeKey } from './new-keys';
import { NODE_FORMS, requiredEdgesOf } from './node-forms';
import { freePosition } from './positions';

/** What a node needs besides a name. A state needs none of it. */
export interface NodeDetails {
  /** The default is a conversation. */
  readonly type?: NodeType;
  /** The default is made of the name. */
  readonly key?: string;
  /** The node next to which it is drawn, and whose component it joins. */
  readonly beside?: Stage;
  /** The component that it joins, where it is beside no node. */
  readonly component?: Component;
  /** The id of the tool or component that it runs. */
  readonly reference?: string;
}

export function componentOfNew({ beside, component }: NodeDetails): Component | undefined {
  return beside ? beside.component : component;
}

/** Set if the offset is between the items of a flow's list of nodes, or of a component's. */
export function nodeListAt(
  agent: Agent,
  offset: number,
): { component: Component | undefined } | undefined {
  const component = agent.components.find(({ node }) => touches(node.span, offset));
  const list = valueAt((component ?? agent).node, FLOW_KEYS.nodes);
  const isBetweenItems =
    list?.kind === 'array' &&
    list.span.start < offset &&
    offset < list.span.end &&
    !list.items.some(({ span }) => touches(span, offset));
  return agent.dialect.kind === 'flow' && isBetweenItems ? { component } : undefined;
}

/** The types of node that the platform runs in this place. Components do not nest. */
export function nodeTypesIn({ dialect }: Agent, component: Component | undefined): NodeType[] {
  return NODE_TYPES.filter(
    (type) =>
      (dialect.id === 'retell' || !NODE_FORMS[type].isRetellOnly) &&
      !(component && type === 'component'),
  );
}

/** A node with all that its type requires, and blanks for the author to fill. */
export function blankNode(agent: Agent, name: string, details: NodeDetails): NewValue {
  const { type = 'conversation', key = unusedNodeKey(agent, name), reference = '' } = details;
  return {
    [FLOW_KEYS.id]: key,
    [KEYS.name]: name,
    [FLOW_KEYS.type]: type,
    ...fieldsOf(agent, type, key, reference),
    [FLOW_KEYS.position]: freePosition(agent, componentOfNew(details), details.beside),
  };
}

/** Gives a node another type, and blanks for what that type needs and the node lacks. */
export function retypeNode(agent: Agent, { node, key }: Stage, type: NodeType): readonly Change[] {
  const lacking = Object.entries(fieldsOf(agent, type, key?.value ?? 'node', '')).filter(
    ([field]) => !propertyOf(node, field),
  );
  return [
    ...setProperty(node, FLOW_KEYS.type, type),
    ...lacking.flatMap(([field, value]) => setProperty(node, field, value, [FLOW_KEYS.position])),
  ];
}

function fieldsOf(
  agent: Agent,
  type: NodeType,
  key: string,
  reference: string,
): Record<string, NewValue> {
  const form = NODE_FORMS[type];
  const edges = requiredEdgesOf(agent.dialect, form).map((edge): [string, NewValue] => [
    edge.key,
    fixedEdge(unusedEdgeKey(agent, `${key}-${edge.kind}`), edge),
  ]);
  return { ...form.fields(reference), ...Object.fromEntries(edges) };
}
