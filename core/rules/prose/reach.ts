import type { Agent, State } from '../../model/agent';
import { stateNamed } from '../../model/stages';
import type { Tool } from '../../model/tool';
import { cachedPer } from '../../syntax/cached';
import { nearestState } from '../unknown-stage';

/** Where a state's edges lead, as written. */
export const destinationsOf = cachedPer(
  (state: State) =>
    new Set(
      state.edges.map(({ destination }) => destination?.value).filter((name) => name !== undefined),
    ),
);

const namesOf = cachedPer(
  (tools: readonly Tool[]) => new Set(tools.map(({ name }) => name?.value)),
);

/** A misspelled destination counts for the state that it meant, since it has its own finding. */
export function leadsTo(agent: Agent, state: State, name: string): boolean {
  return destinationsOf(state).has(name) || meantDestinations(agent)(state).has(name);
}

export function canCall(agent: Agent, state: State | undefined, name: string): boolean {
  return (
    namesOf(agent.generalTools).has(name) || (state !== undefined && namesOf(state.tools).has(name))
  );
}

const meantDestinations = cachedPer((agent: Agent) =>
  cachedPer((state: State) => {
    const unknown = [...destinationsOf(state)].filter((name) => !stateNamed(agent, name));
    return new Set(unknown.map((name) => nearestState(agent, name)));
  }),
);
