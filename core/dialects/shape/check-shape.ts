import type { DefinedError } from 'ajv';
import validateDialgem from '../../../schemas/dialgem.schema.json?validator';
import validateRetell from '../../../schemas/retell.schema.json?validator';
import type { Agent } from '../../model/agent';
import { cachedPer } from '../../syntax/cached';
import { toRecord, type JsonNode } from '../../syntax/json-node';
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
  const validate = VALIDATORS[agent.dialect.id];
  if (validate(toRecord(agent.node))) {
    return [];
  }
  return [...groupByValue(agent, validate.errors as DefinedError[])]
    .flatMap(({ place, errors }) => explain(place, errors))
    .sort((first, second) => compareSpans(first.span, second.span));
});

interface Fault {
  readonly place: Place;
  readonly errors: DefinedError[];
}

/** One value can fail several parts of a schema, and is still one mistake. */
function groupByValue(agent: Agent, errors: readonly DefinedError[]): Iterable<Fault> {
  const placeAt = placeFinder(agent.node);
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
