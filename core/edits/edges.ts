import { KEYS } from '../dialects/keys';
import type { Agent, Exit, Stage, StageId } from '../model/agent';
import { transitionName } from '../model/stages';
import { isAbsentOrNull, propertiesOf, valueAt, type JsonNode } from '../syntax/json-node';
import type { JsonString } from '../syntax/json-string';
import { emptySpanAt } from '../syntax/span';
import {
  append,
  appendAt,
  BLOCKED,
  removeAt,
  replacePart,
  replaceString,
  replaceValue,
  setProperty,
  Verbatim,
  type Change,
} from './change';
import { fingerprintOf } from './fingerprint';
import {
  addFlowEdge,
  cutEdge,
  edgeKindsFor,
  removeExample,
  removeFlowEdge,
  type EdgeKind,
  type NewCondition,
} from './flows/flow-edges';
import { toolNamesTakenIn } from './new-names';

export interface NewEdge extends NewCondition {
  /** In a flow. Without it and a description, the edge is of the kind that suits the node best. */
  readonly kind?: EdgeKind;
}

/** `destination` is a stage's key. Blocked where the node has no room for such an edge. */
export function addEdge(
  agent: Agent,
  stage: Stage,
  destination: string,
  edge: NewEdge = {},
): readonly Change[] {
  const { description = '' } = edge;
  if (agent.dialect.kind === 'flow') {
    return addFlowEdge(agent, stage, destination, kindOfNew(stage, edge), edge);
  }
  const value = { [KEYS.destination]: destination, [KEYS.description]: description };
  return appendAt(stage.node, KEYS.edges, value);
}

export function kindOfNew(stage: Stage, { kind, description }: NewEdge): EdgeKind | undefined {
  return kind ?? (description ? 'model' : edgeKindsFor(stage)[0]);
}

/** Tells whether an edge from the stage to a key would break no rule. A node may have several. */
export function destinationTest(agent: Agent, stage: Stage): (destination: string) => boolean {
  const taken = new Set(agent.dialect.kind === 'flow' ? [] : toolNamesTakenIn(agent, stage));
  return (destination) =>
    destination !== '' &&
    destination !== stage.key?.value &&
    !taken.has(transitionName(destination));
}

/** Leads an edge to another key. Examples that only this edge made possible follow it. */
export function redirectEdge(stage: Stage, exit: Exit, destination: string): readonly Change[] {
  const isLast = stage.exits.every((other) => other === exit || other.to !== exit.to);
  const examples = isLast ? stage.examples.filter(({ to }) => to === exit.to) : [];
  return [exit, ...examples].flatMap((each) =>
    each.destination ? replaceString(each.destination, destination) : [],
  );
}

export function removeEdge(agent: Agent, stage: Stage, exit: Exit): readonly Change[] {
  return agent.dialect.kind === 'flow'
    ? removeFlowEdge(agent, stage, exit)
    : removeAt(stage.node, KEYS.edges, exit.node);
}

/** Removes all in a stage that leads to another: its edges, and the examples for them. */
export function removeMovesTo(agent: Agent, stage: Stage, id: StageId): readonly Change[] {
  const cut = agent.dialect.kind === 'flow' ? cutEdge : removeEdge;
  return [
    ...stage.exits.filter(({ to }) => to === id).flatMap((exit) => cut(agent, stage, exit)),
    ...stage.examples.filter(({ to }) => to === id).flatMap((each) => removeExample(stage, each)),
  ];
}

/** One edge gets all that both say. Blocked where they disagree, as on a parameter's type. */
export function mergeEdges(stage: Stage, kept: Exit, dropped: Exit): readonly Change[] {
  return [...mergeInto(kept.node, dropped.node), ...removeAt(stage.node, KEYS.edges, dropped.node)];
}

function mergeInto(target: JsonNode, source: JsonNode, key?: string): readonly Change[] {
  if (isAbsentOrNull(source) || fingerprintOf(target) === fingerprintOf(source)) {
    return [];
  }
  if (isAbsentOrNull(target)) {
    return replaceValue(target, new Verbatim(source));
  }
  if (target.kind === 'object' && source.kind === 'object') {
    return propertiesOf(source).flatMap(({ key: { value: name }, value }) => {
      if (!value) {
        return [];
      }
      const existing = valueAt(target, name);
      return existing
        ? mergeInto(existing, value, name)
        : setProperty(target, name, new Verbatim(value));
    });
  }
  if (target.kind === 'array' && source.kind === 'array') {
    const present = new Set(target.items.map(fingerprintOf));
    return source.items
      .filter((item) => !present.has(fingerprintOf(item)))
      .flatMap((item) => append(target, item.kind === 'string' ? item.value : new Verbatim(item)));
  }
  if (target.kind === 'string' && source.kind === 'string' && key === KEYS.description) {
    return joinDescriptions(target, source.value.trim());
  }
  return BLOCKED;
}

function joinDescriptions(target: JsonString, other: string): readonly Change[] {
  const own = target.value.trimEnd();
  if (other === '' || other === own) {
    return [];
  }
  if (own === '') {
    return replaceString(target, other);
  }
  const stop = /[.!?。]$/.test(own) ? '' : '.';
  return replacePart(target, emptySpanAt(own.length), `${stop} Or: ${other}`);
}
