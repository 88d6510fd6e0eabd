import type { DefinedError } from 'ajv';
import validateDialgem from '../../../schemas/dialgem.schema.json?validator';
import validateRetell from '../../../schemas/retell.schema.json?validator';
import type { Agent } from '../../model/agent';
import type { Dialect } from '../../model/dialect';
import { cachedPer, rememberingClean, type UnlessClean } from '../../syntax/cached';
import {
  toRecord,
  type JsonNode,
  type JsonObject,
  type JsonProperty,
} from '../../syntax/json-node';
import { compareSpans, type Span } from '../../syntax/span';
import { explainMissingKeys } from './missing-keys';
import { placeFinder, type Place } from './place';
import { explainWrongValue } from './wrong-value';

export interface ShapeProblem {
  readonly span: Span;
  readonly message: string;
}

const VALIDATORS = { retell: validateRetell, dialgem: validateDialgem };

/** Wrong types, missing fields and malformed parameters, in the order of the file. */
export const checkShape = cachedPer((agent: Agent): ShapeProblem[] => {
  const { node, dialect, statesNode } = agent;
  if (statesNode?.kind !== 'array') {
    return inOrder(problemsIn(node, dialect));
  }
  // No part of a schema relates one state to anything else, so each can be checked alone.
  const withStates = (properties: readonly JsonProperty[], items: JsonNode[]): JsonObject => ({
    ...node,
    properties: properties.map((each) =>
      each.value === statesNode ? { ...each, value: { ...statesNode, items } } : each,
    ),
  });
  const statesAlone = node.properties.filter(({ value }) => value === statesNode);
  const unlessClean = cleanStates(dialect);
  const inStates = statesNode.items.flatMap((state) =>
    unlessClean(state, () => problemsIn(withStates(statesAlone, [state]), dialect)),
  );
  return inOrder([...problemsIn(withStates(node.properties, []), dialect), ...inStates]);
});

const cleanStates = cachedPer<Dialect, UnlessClean>(rememberingClean);

function problemsIn(body: JsonObject, dialect: Dialect): ShapeProblem[] {
  const validate = VALIDATORS[dialect.id];
  if (validate(toRecord(body))) {
    return [];
  }
  const faults = groupByValue(body, validate.errors as DefinedError[]);
  return [...faults].flatMap(({ place, errors }) => explain(place, errors));
}

function inOrder(problems: ShapeProblem[]): ShapeProblem[] {
  return problems.sort((first, second) => compareSpans(first.span, second.span));
}

interface Fault {
  readonly place: Place;
  readonly errors: DefinedError[];
}

/** One value can fail several parts of a schema, and is still one mistake. */
function groupByValue(body: JsonObject, errors: readonly DefinedError[]): Iterable<Fault> {
  const placeAt = placeFinder(body);
  const faults = new Map<JsonNode, Fault>();
  // An `if` error only repeats that its branch has failed.
  for (const error of errors.filter(({ keyword }) => keyword !== 'if')) {
    const place = placeAt(error.instancePath);
    if (place) {
      const fault = faults.get(place.node) ?? { place, errors: [] };
      fault.errors.push(error);
      faults.set(place.node, fault);
    }
  }
  return faults.values();
}

function explain(place: Place, errors: readonly DefinedError[]): ShapeProblem[] {
  const wrongValue = errors.find(({ keyword }) => keyword !== 'required');
  if (wrongValue) {
    return [{ span: place.node.span, message: explainWrongValue(place, wrongValue) }];
  }
  const missing = errors.flatMap((error) =>
    error.keyword === 'required' ? error.params.missingProperty : [],
  );
  return explainMissingKeys(place, missing);
}
