import type { Dialect } from '../../model/dialect';
import { propertiesOf, stringAt, type JsonNode, type JsonObject } from '../../syntax/json-node';
import type { JsonString } from '../../syntax/json-string';
import { quote } from '../../syntax/wording';
import { FLOW_KEYS, KEYS } from '../keys';

/** A value of the agent, with what a message needs in order to name it. */
export interface Place {
  readonly node: JsonNode;
  readonly dialect: Dialect;
  readonly role: Role;
  /** The key of the value or, for an item, of its list. */
  readonly key: string;
  readonly isItem: boolean;
  /** How to speak of the value: `state "greet"`, or `"edges" of state "greet"`. */
  readonly label: string;
  /** The string that gives a stage, an edge or a tool its name. */
  readonly name?: JsonString;
}

/** In a `parameter-map` the keys are the author's own names, whatever they spell. */
type Role = 'agent' | 'part' | 'schema' | 'parameter-map' | 'parameter' | 'other';

/** What the items of each list are called. */
const PARTS = new Map([
  [KEYS.states, 'state'],
  [KEYS.edges, 'edge'],
  [KEYS.tools, 'tool'],
  [KEYS.generalTools, 'tool'],
  ['variables', 'variable'],
  ['mcps', 'MCP server'],
  [FLOW_KEYS.nodes, 'node'],
  [FLOW_KEYS.components, 'component'],
  [FLOW_KEYS.goBack, 'go-back condition'],
  ['equations', 'equation'],
  [FLOW_KEYS.examples, 'example'],
  ['finetune_conversation_examples', 'example'],
  ['positive_finetune_examples', 'example'],
  ['negative_finetune_examples', 'example'],
]);

/** Looks up the JSON Pointers of ajv's errors. No object is searched twice, however many it has. */
export function placeFinder(
  root: JsonObject,
  dialect: Dialect,
): (pointer: string) => Place | undefined {
  const agent: Place = {
    node: root,
    dialect,
    role: 'agent',
    key: '',
    isItem: false,
    label: 'the agent',
  };
  const childrenByNode = new Map<JsonNode, ReadonlyMap<string, Place>>();

  function childAt(parent: Place | undefined, segment: string): Place | undefined {
    if (!parent) {
      return undefined;
    }
    const children = childrenByNode.get(parent.node) ?? placesInside(parent);
    childrenByNode.set(parent.node, children);
    return children.get(segment.replaceAll('~1', '/').replaceAll('~0', '~'));
  }

  return (pointer) => pointer.split('/').slice(1).reduce(childAt, agent);
}

function placesInside(parent: Place): Map<string, Place> {
  if (parent.node.kind === 'array') {
    return new Map(parent.node.items.map((item, index) => [`${index}`, itemPlace(parent, item)]));
  }
  const places = new Map<string, Place>();
  for (const { key, value } of propertiesOf(parent.node)) {
    if (value) {
      places.set(key.value, valuePlace(parent, key.value, value));
    }
  }
  return places;
}

function itemPlace(list: Place, node: JsonNode): Place {
  const noun = list.role === 'other' ? PARTS.get(list.key) : undefined;
  if (!noun || node.kind !== 'object') {
    return { ...list, node, isItem: true, label: `an item in ${list.label}` };
  }
  const isEdge = list.key === KEYS.edges;
  const id = list.key === FLOW_KEYS.nodes ? stringAt(node, FLOW_KEYS.id) : undefined;
  const name = stringAt(node, isEdge ? KEYS.destination : KEYS.name) ?? id;
  const label = name?.value
    ? `${isEdge ? 'the edge to' : noun} ${quote(name.value)}`
    : `this ${noun}`;
  return { ...list, node, role: 'part', isItem: true, label, name };
}

function valuePlace(owner: Place, key: string, node: JsonNode): Place {
  const { dialect } = owner;
  if (owner.role === 'parameter-map') {
    return {
      node,
      dialect,
      role: 'parameter',
      key,
      isItem: false,
      label: `parameter ${quote(key)}`,
    };
  }
  const label = owner.role === 'agent' ? quote(key) : `${quote(key)} of ${owner.label}`;
  return { node, dialect, role: roleAt(owner, key), key, isItem: false, label };
}

function roleAt({ role }: Place, key: string): Role {
  if (role === 'schema' || role === 'parameter') {
    return key === 'properties' ? 'parameter-map' : 'schema';
  }
  return role === 'part' && key === KEYS.parameters ? 'schema' : 'other';
}
