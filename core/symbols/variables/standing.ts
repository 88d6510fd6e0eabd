import type { Agent, Stage } from '../../model/agent';
import { movesInto, reachableStages } from '../../model/routes';
import { firstStage } from '../../model/stages';
import { variablesSetBy } from '../../model/tool';
import { cachedPer } from '../../syntax/cached';
import { setForCertain, setOnEveryRoute, setOnSomeRoute } from './propagation';
import { fileOrigins, isInput, isPlatformVariable, settersOf, type Inputs } from './origins';

/**
 * Whether a variable has a value at a place. `optional`: every route sets it, but the model may
 * leave it out. `sometimes`: a route lacks it. `unreachable`: no call gets to the place.
 */
export type Standing = 'always' | 'optional' | 'sometimes' | 'never' | 'unreachable';

/** A state, the opening message, or the general prompt and tools, which apply in every state. */
export type Place = Stage | 'opening' | 'general';

export const PREVIOUS_STATE = 'previous_agent_state';

/** A contact's fields count only where the file sets them too, since most callers match none. */
export function standingAt(agent: Agent, name: string, place: Place, inputs: Inputs): Standing {
  if (typeof place !== 'string' && !reachableStages(agent).has(place)) {
    return 'unreachable';
  }
  if (isInput(name, inputs) || namesSetBeforeTheCall(agent).has(name)) {
    return 'always';
  }
  if (name === PREVIOUS_STATE) {
    return standingOfPreviousState(agent, place);
  }
  if (isPlatformVariable(agent, name)) {
    return 'always';
  }
  if (place === 'opening') {
    return 'never';
  }
  if (namesOfGeneralTools(agent).has(name)) {
    return 'always';
  }
  return place === 'general' ? standingEverywhere(agent, name) : standingIn(agent, name, place);
}

function standingIn(agent: Agent, name: string, stage: Stage): Standing {
  if (!fileOrigins(agent).has(name)) {
    return 'never';
  }
  if (setForCertain(agent)(stage, name)) {
    return 'always';
  }
  if (setOnEveryRoute(agent)(stage, name)) {
    return 'optional';
  }
  return setOnSomeRoute(agent)(stage, name) ? 'sometimes' : 'never';
}

function standingEverywhere(agent: Agent, name: string): Standing {
  const start = firstStage(agent);
  if (start && standingIn(agent, name, start) === 'always') {
    return 'always';
  }
  const reachable = reachableStages(agent);
  const isEverSet = settersOf(agent, name).some(({ stage }) => stage && reachable.has(stage));
  return isEverSet ? 'sometimes' : 'never';
}

/** Every move sets it, so only the starting state can be without it. */
function standingOfPreviousState(agent: Agent, place: Place): Standing {
  const reachable = reachableStages(agent);
  if (place === 'opening') {
    return 'never';
  }
  if (place === 'general') {
    return reachable.size > 1 ? 'sometimes' : 'never';
  }
  if (place !== firstStage(agent)) {
    return 'always';
  }
  return movesInto(agent, place).some(({ from }) => reachable.has(from)) ? 'sometimes' : 'never';
}

/** An empty default is a value. `null` is none. */
const namesSetBeforeTheCall = cachedPer((agent: Agent) => {
  const defaults = agent.defaults.filter(({ value }) => value !== undefined);
  const outputs = agent.preSessionTools.flatMap(variablesSetBy);
  return new Set([...defaults.map(({ name }) => name), ...outputs].map(({ value }) => value));
});

const namesOfGeneralTools = cachedPer(
  (agent: Agent) => new Set(agent.generalTools.flatMap(variablesSetBy).map((name) => name.value)),
);
