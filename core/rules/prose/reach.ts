import type { Agent, Stage } from '../../model/agent';
import { stageNamed } from '../../model/stages';
import type { Tool } from '../../model/tool';
import { cachedPer } from '../../syntax/cached';
import { nearestStage } from '../unknown-stage';

/** Where a state's edges lead, as written. */
export const destinationsOf = cachedPer(
  (stage: Stage) =>
    new Set(
      stage.exits.map(({ destination }) => destination?.value).filter((name) => name !== undefined),
    ),
);

const namesOf = cachedPer(
  (tools: readonly Tool[]) => new Set(tools.map(({ name }) => name?.value)),
);

/** A misspelled destination counts for the state that it meant, since it has its own finding. */
export function leadsTo(agent: Agent, stage: Stage, name: string): boolean {
  return destinationsOf(stage).has(name) || meantDestinations(agent)(stage).has(name);
}

export function canCall(agent: Agent, stage: Stage | undefined, name: string): boolean {
  return (
    namesOf(agent.generalTools).has(name) || (stage !== undefined && namesOf(stage.tools).has(name))
  );
}

const meantDestinations = cachedPer((agent: Agent) =>
  cachedPer((stage: Stage) => {
    const unknown = [...destinationsOf(stage)].filter((name) => !stageNamed(agent, name));
    return new Set(unknown.map((name) => nearestStage(agent, name)));
  }),
);
