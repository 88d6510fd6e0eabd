import { OPERATORS, type Equation } from '../../model/equation';
import {
  idWithin,
  type Component,
  type Condition,
  type Exit,
  type FixedCondition,
} from '../../model/stage';
import { objectAt, objectsAt, stringAt, type JsonObject } from '../../syntax/json-node';
import { exitIds } from '../exit-ids';
import { FLOW_KEYS, KEYS } from '../keys';

/** An edge with a key of its own, and the only prompt that Retell takes for it. */
export interface FixedEdge {
  readonly key: string;
  readonly kind: FixedCondition['kind'];
  readonly setPhrase: string;
}

export const FIXED_EDGES: readonly FixedEdge[] = [
  { key: 'skip_response_edge', kind: 'skip', setPhrase: 'Skip response' },
  { key: 'always_edge', kind: 'always', setPhrase: 'Always' },
  { key: 'success_edge', kind: 'success', setPhrase: 'Sent successfully' },
  { key: 'failed_edge', kind: 'failure', setPhrase: 'Failed to send' },
  { key: 'edge', kind: 'failure', setPhrase: 'Transfer failed' },
  { key: 'else_edge', kind: 'else', setPhrase: 'Else' },
];

export const STUB_PROMPT = 'Describe the transition condition';

/** In the order in which they are tried, except that equations go before the model's choice. */
export function readExits(node: JsonObject, component: Component | undefined): Exit[] {
  const idFor = exitIds();
  const read = (edge: JsonObject, fixed?: FixedEdge, goesBack = false): Exit => {
    const key = stringAt(edge, FLOW_KEYS.id);
    const written = goesBack ? undefined : stringAt(edge, FLOW_KEYS.destination);
    const destination = written?.value ? written : undefined;
    const condition = objectAt(edge, FLOW_KEYS.condition);
    const when = readCondition(condition, fixed);
    return {
      node: edge,
      id: idFor(key?.value ?? fixed?.key ?? destination?.value),
      key,
      to: destination && idWithin(component, destination.value),
      destination,
      goesBack,
      when,
      description: when.kind === 'model' ? stringAt(condition, 'prompt') : undefined,
      parameters: undefined,
    };
  };
  const fixedExits = (isLast: boolean): Exit[] =>
    FIXED_EDGES.filter(({ kind }) => (kind === 'else') === isLast).flatMap((fixed) => {
      const edge = objectAt(node, fixed.key);
      return edge ? read(edge, fixed) : [];
    });
  const waysBack = objectsAt(objectAt(node, FLOW_KEYS.global), FLOW_KEYS.goBack);
  return [
    ...fixedExits(false),
    ...waysBack.map((edge) => read(edge, undefined, true)),
    ...objectsAt(node, KEYS.edges).map((edge) => read(edge)),
    ...fixedExits(true),
  ];
}

function readCondition(node: JsonObject | undefined, fixed: FixedEdge | undefined): Condition {
  const prompt = stringAt(node, 'prompt');
  if (fixed) {
    return { kind: fixed.kind, prompt, setPhrase: fixed.setPhrase };
  }
  if (node && stringAt(node, FLOW_KEYS.type)?.value === 'equation') {
    // "or" is a fault of shape. Reading it as it was meant keeps that the only finding.
    const join = /^(?:\|\|?|or)$/i.test(stringAt(node, 'operator')?.value ?? '') ? 'any' : 'all';
    return { kind: 'equation', node, join, terms: objectsAt(node, 'equations').map(readEquation) };
  }
  return { kind: 'model', isStub: prompt?.value.trim() === STUB_PROMPT };
}

function readEquation(node: JsonObject): Equation {
  const operator = stringAt(node, 'operator')?.value;
  return {
    node,
    left: stringAt(node, 'left'),
    operator: OPERATORS.find((each) => each === operator),
    right: stringAt(node, 'right'),
  };
}
