import { cachedPer } from '../syntax/cached';
import { childrenOf, type JsonNode } from '../syntax/json-node';
import { originOf } from '../syntax/moved';
import { lastIndexAtMost } from '../syntax/sorted-search';
import { encloses, shifted, type Span } from '../syntax/span';
import type { Agent, Stage } from './agent';

/**
 * Computes once for a stage, and again only when its text changes or `basisOf` gives another
 * object. The basis stands for whatever else `compute` looks at. The result must hold no node, and
 * only offsets that count from the stage's start.
 */
export function cachedPerStage<Result extends object | boolean>(
  basisOf: (agent: Agent) => object,
  compute: (agent: Agent, stage: Stage) => Result,
): (agent: Agent, stage: Stage) => Result {
  const resultsOn = cachedPer(() => new WeakMap<object, Result>());
  return (agent, stage) => {
    const results = resultsOn(basisOf(agent));
    const content = originOf(stage.node);
    let result = results.get(content);
    if (result === undefined) {
      result = compute(agent, stage);
      results.set(content, result);
    }
    return result;
  };
}

/**
 * The same for places in the rest of the agent, which in a flow has all the tools. They are moved
 * with the values that they lie in, and must hold no node.
 */
export function cachedBesideStages<Place extends { readonly span: Span }>(
  basisOf: (agent: Agent) => object,
  compute: (agent: Agent) => readonly Place[],
): (agent: Agent) => readonly Place[] {
  const known = new WeakMap<object, { values: readonly JsonNode[]; places: readonly Place[] }>();
  return (agent) => {
    const values = valuesBesideStages(agent);
    const earlier = known.get(basisOf(agent));
    if (!earlier || !areSame(earlier.values, values)) {
      const places = compute(agent);
      known.set(basisOf(agent), { values, places });
      return places;
    }
    return earlier.places.map((place) => {
      const index = lastIndexAtMost(earlier.values, place.span.start, ({ span }) => span.start);
      const shift = (values[index]?.span.start ?? 0) - (earlier.values[index]?.span.start ?? 0);
      return { ...place, span: shifted(place.span, shift) };
    });
  };
}

/** The basis for what follows from a stage's text alone, which each dialect reads in its own way. */
export function dialectOf({ dialect }: Agent): object {
  return dialect;
}

/** The values that make up the file's text outside its stages, in order. */
export const valuesBesideStages = cachedPer(({ root, stages }: Agent): readonly JsonNode[] => {
  const ofStages = new Set<JsonNode>(stages.map(({ node }) => node));
  const valuesIn = (node: JsonNode): JsonNode[] => {
    if (ofStages.has(node)) {
      return [];
    }
    const isHolder =
      (node.kind === 'object' || node.kind === 'array') &&
      stages.some((stage) => encloses(node.span, stage.node.span));
    return isHolder ? childrenOf(node).flatMap(valuesIn) : [node];
  };
  return valuesIn(root);
});

function areSame(earlier: readonly JsonNode[], values: readonly JsonNode[]): boolean {
  const origins = earlier.map(originOf);
  return (
    origins.length === values.length &&
    values.every((value, index) => originOf(value) === origins[index])
  );
}
