import type { DefinedError } from 'ajv';
import validate from '../../../schemas/bodies.schema.json?validator';
import type { Agent, Stage } from '../../model/agent';
import type { Dialect } from '../../model/dialect';
import { cachedPerStage, dialectOf } from '../../model/stage-cache';
import { toRecord, type JsonNode, type JsonObject } from '../../syntax/json-node';
import type { ShapeProblem } from '../../syntax/shape-reader';
import { shifted } from '../../syntax/span';
import { schemaFileOf } from '../schemas';
import { stageKeysOf } from '../stage-keys';
import { withoutStages, withStageAlone } from './cut-down';
import { explainMissingKeys } from './missing-keys';
import { placeFinder, type Place } from './place';
import { explainWrongValue } from './wrong-value';

/**
 * Wrong types, missing fields and malformed parameters in one stage or, with none, in the rest of
 * the agent. No part of a schema relates one stage to anything else, so each is checked alone.
 */
export function checkShape(agent: Agent, stage: Stage | undefined): ShapeProblem[] {
  if (stage) {
    return problemsInStage(agent, stage).map((each) => movedBy(each, stage.node.span.start));
  }
  return problemsIn(withoutStages(agent.node, stageKeysOf(agent).list), agent.dialect);
}

const problemsInStage = cachedPerStage(dialectOf, (agent, stage) =>
  problemsIn(withStageAlone(agent, stage), agent.dialect)
    // A component that is cut down to one node lacks its name.
    .filter(({ span }) => span.start >= stage.node.span.start)
    .map((each) => movedBy(each, -stage.node.span.start)),
);

function movedBy({ span, message }: ShapeProblem, shift: number): ShapeProblem {
  return { span: shifted(span, shift), message };
}

function problemsIn(body: JsonObject, dialect: Dialect): ShapeProblem[] {
  if (validate({ [schemaFileOf(dialect)]: toRecord(body) })) {
    return [];
  }
  const faults = groupByValue(placeFinder(body, dialect), validate.errors as DefinedError[]);
  return [...faults].flatMap(({ place, errors }) => explain(place, errors));
}

interface Fault {
  readonly place: Place;
  readonly errors: DefinedError[];
}

/** One value can fail several parts of a schema, and is still one mistake. */
function groupByValue(
  placeAt: (pointer: string) => Place | undefined,
  errors: readonly DefinedError[],
): Iterable<Fault> {
  const faults = new Map<JsonNode, Fault>();
  // An `if` error only repeats that its branch has failed.
  for (const error of errors.filter(({ keyword }) => keyword !== 'if')) {
    // The first step is the name of the schema.
    const place = placeAt(error.instancePath.replace(/^\/[^/]*/, ''));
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
