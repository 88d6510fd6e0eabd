import { FIXED_EDGES, type FixedEdge } from '../../dialects/flows/read-exits';
import { FLOW_KEYS, KEYS } from '../../dialects/keys';
import type { Agent, Exit, Stage } from '../../model/agent';
import type { Operator } from '../../model/equation';
import type { Condition, MoveExample } from '../../model/stage';
import { destinationOf } from '../../model/stages';
import { propertyOf, valueAt, type JsonObject } from '../../syntax/json-node';
import {
  appendAt,
  BLOCKED,
  removeAt,
  removeMember,
  setProperty,
  type Change,
  type NewValue,
} from '../change';
import { unusedEdgeKey } from './new-keys';
import { fixedEdgesOf, formOf, requiredEdgesOf } from './node-forms';

export type EdgeKind = Condition['kind'];

/** What decides whether a new edge is taken. What is left out stays blank. */
export interface NewCondition {
  /** For the model to judge. */
  readonly description?: string;
  readonly equations?: readonly NewEquation[];
  /** How many of the equations must hold. */
  readonly join?: 'all' | 'any';
}

export interface NewEquation {
  readonly left: string;
  readonly operator: Operator;
  readonly right?: string;
}

const BLANK_EQUATION: NewEquation = { left: '', operator: '==', right: '' };

/** The kinds of edge that a node can still get and a call could take, the likeliest first. */
export function edgeKindsFor(stage: Stage): EdgeKind[] {
  const connected = stage.exits.filter(({ destination, goesBack }) => destination ?? goesBack);
  if (connected.some(({ when }) => isExclusive(when.kind))) {
    return [];
  }
  const form = formOf(stage);
  const conditions: EdgeKind[] =
    stage.work.kind === 'branch' ? ['equation', 'model'] : ['model', 'equation'];
  const fixed = fixedEdgesOf(form)
    .map(({ kind }) => kind)
    .filter((kind) => !connected.some(({ when }) => when.kind === kind || isExclusive(kind)));
  return [...(form?.hasEdgeList ? conditions : []), ...fixed];
}

/** A fixed edge that leads nowhere yet is connected, and not written again. None may loop back. */
export function addFlowEdge(
  agent: Agent,
  stage: Stage,
  destination: string,
  kind: EdgeKind | undefined,
  details: NewCondition,
): readonly Change[] {
  if (destination === stage.key?.value) {
    return BLOCKED;
  }
  const form = formOf(stage);
  const id = unusedEdgeKey(agent);
  if (kind === 'model' || kind === 'equation') {
    const condition =
      kind === 'model'
        ? { type: 'prompt', prompt: details.description ?? '' }
        : equationValue(details);
    const edge = edgeValue(id, destination, condition);
    const before = ['else_edge', FLOW_KEYS.position];
    return form?.hasEdgeList ? appendAt(stage.node, KEYS.edges, edge, before) : BLOCKED;
  }
  const fixed = fixedEdgesOf(form).find((each) => each.kind === kind);
  const written = fixed && valueAt(stage.node, fixed.key);
  const exit = stage.exits.find(({ node }) => node === written);
  if (exit) {
    return exit.destination ? BLOCKED : connectEdge(exit, destination);
  }
  return fixed && (!written || (written.kind === 'literal' && written.value === null))
    ? setProperty(stage.node, fixed.key, fixedEdge(id, fixed, destination), [FLOW_KEYS.position])
    : BLOCKED;
}

/** Gives an edge a destination, or another one. */
export function connectEdge({ node }: Exit, destination: string): readonly Change[] {
  return setProperty(node, FLOW_KEYS.destination, destination, [FLOW_KEYS.condition]);
}

export function fixedEdge(id: string, { setPhrase }: FixedEdge, destination?: string): NewValue {
  return promptEdge(id, destination, setPhrase);
}

export function promptEdge(id: string, destination: string | undefined, prompt: string): NewValue {
  return edgeValue(id, destination, { type: 'prompt', prompt });
}

/** Retell refuses an example for a move that its node cannot make, so that goes with the last edge. */
export function removeFlowEdge(agent: Agent, stage: Stage, exit: Exit): readonly Change[] {
  const staysPossible =
    exit.to === undefined ||
    destinationOf(agent, exit)?.global !== undefined ||
    stage.exits.some((other) => other !== exit && other.to === exit.to);
  const examples = staysPossible ? [] : stage.examples.filter(({ to }) => to === exit.to);
  return [
    ...cutEdge(agent, stage, exit),
    ...examples.flatMap((example) => removeExample(stage, example)),
  ];
}

/** Removes the edge alone. One that its node must have only loses its destination. */
export function cutEdge(agent: Agent, stage: Stage, exit: Exit): readonly Change[] {
  if (exit.goesBack && stage.global) {
    return removeAt(stage.global.node, FLOW_KEYS.goBack, exit.node);
  }
  const fixed = FIXED_EDGES.find(({ key }) => valueAt(stage.node, key) === exit.node);
  if (!fixed) {
    return removeAt(stage.node, KEYS.edges, exit.node);
  }
  return isRequiredEdge(agent, stage, exit)
    ? removeKey(exit.node, FLOW_KEYS.destination)
    : removeKey(stage.node, fixed.key);
}

export function isRequiredEdge({ dialect }: Agent, stage: Stage, exit: Exit): boolean {
  return requiredEdgesOf(dialect, formOf(stage)).some(
    ({ key }) => valueAt(stage.node, key) === exit.node,
  );
}

export function removeExample(stage: Stage, { node }: MoveExample): readonly Change[] {
  return removeAt(stage.node, FLOW_KEYS.examples, node);
}

/** Beside such an edge, no other is ever taken. */
function isExclusive(kind: EdgeKind): boolean {
  return kind === 'always' || kind === 'skip';
}

function equationValue({ equations = [BLANK_EQUATION], join }: NewCondition): NewValue {
  return {
    type: 'equation',
    operator: join === 'any' ? '||' : '&&',
    equations: equations.map(({ left, operator, right }) => ({
      left,
      operator,
      ...(right !== undefined && { right }),
    })),
  };
}

function edgeValue(id: string, destination: string | undefined, condition: NewValue): NewValue {
  return {
    [FLOW_KEYS.id]: id,
    ...(destination !== undefined && { [FLOW_KEYS.destination]: destination }),
    [FLOW_KEYS.condition]: condition,
  };
}

function removeKey(object: JsonObject, key: string): readonly Change[] {
  const property = propertyOf(object, key);
  return property ? removeMember(object, property) : [];
}
