import type { DefinedError } from 'ajv';
import validateDialgem from '../../../schemas/dialgem.schema.json?validator';
import validateRetell from '../../../schemas/retell.schema.json?validator';
import type { Agent, Stage } from '../../model/agent';
import type { Dialect } from '../../model/dialect';
import { cachedPerStage, dialectOf } from '../../model/stage-cache';
import {
  toRecord,
  type JsonNode,
  type JsonObject,
  type JsonProperty,
} from '../../syntax/json-node';
import type { ShapeProblem } from '../../syntax/shape-reader';
import { shifted } from '../../syntax/span';
import { explainMissingKeys } from './missing-keys';
import { placeFinder, type Place } from './place';
import { explainWrongValue } from './wrong-value';

const VALIDATORS = { retell: validateRetell, dialgem: validateDialgem };

/**
 * Wrong types, missing fields and malformed parameters in one stage or, with none, in the rest of
 * the agent. No part of a schema relates one stage to anything else, so each is checked alone.
 */
export function checkShape(agent: Agent, stage: Stage | undefined): ShapeProblem[] {
  if (stage) {
    return problemsInStage(agent, stage).map((each) => movedBy(each, stage.node.span.start));
  }
  const { node, dialect } = agent;
  const noStages = (items: readonly JsonNode[]) => items.filter(({ kind }) => kind !== 'object');
  return problemsIn(withStages(agent, node.properties, noStages), dialect);
}

const problemsInStage = cachedPerStage(dialectOf, (agent, { node }) => {
  const listAlone = agent.node.properties.filter(({ value }) => value === agent.stagesNode);
  const body = withStages(agent, listAlone, () => [node]);
  return problemsIn(body, agent.dialect).map((each) => movedBy(each, -node.span.start));
});

function withStages(
  { node, stagesNode }: Agent,
  properties: readonly JsonProperty[],
  choose: (items: readonly JsonNode[]) => JsonNode[],
): JsonObject {
  const chosen = properties.map(({ key, value }): JsonProperty =>
    value === stagesNode && value?.kind === 'array'
      ? { key, value: { kind: 'array', span: value.span, items: choose(value.items) } }
      : { key, value },
  );
  return { kind: 'object', span: node.span, properties: chosen };
}

function movedBy({ span, message }: ShapeProblem, shift: number): ShapeProblem {
  return { span: shifted(span, shift), message };
}

function problemsIn(body: JsonObject, dialect: Dialect): ShapeProblem[] {
  const validate = VALIDATORS[dialect.id];
  if (validate(toRecord(body))) {
    return [];
  }
  const faults = groupByValue(body, validate.errors as DefinedError[]);
  return [...faults].flatMap(({ place, errors }) => explain(place, errors));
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
