import { cachedPer } from '../syntax/cached';
import { originOf } from '../syntax/moved';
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

/** The basis for what follows from a stage's text alone, which each dialect reads in its own way. */
export function dialectOf({ dialect }: Agent): object {
  return dialect;
}
