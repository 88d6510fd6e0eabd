import { misspelledKeys } from '../../dialects/shape/misspelled-keys';
import type { Agent, Exit, Stage } from '../../model/agent';
import { reachableStages, stagesReachedFrom } from '../../model/routes';
import { allTools, destinationOf, ownsItsId } from '../../model/stages';
import { templatesOf } from '../../model/templates';
import { namesPassedOn, namesSetByRun, namesStoredIn } from '../../symbols/variables/effects';
import type { Standing } from '../../symbols/variables/standing';
import { bracesIn } from '../../symbols/variables/uses';
import { cachedPer } from '../../syntax/cached';
import { childrenOf, propertiesOf, type JsonNode } from '../../syntax/json-node';
import { nearestName } from '../../syntax/nearest-name';
import { repeatsIn } from '../repeats';
import { hasNamelessStage, stageMeantBy } from '../unknown-stage';

// A mistake that another rule reports can leave a variable unset. Mending it may well mend that
// too, so the variable gets no message of its own until then.

/** Whether a mistake elsewhere may be why the variable has this standing in the state. */
export function isKnockOn(
  agent: Agent,
  name: string,
  standing: Standing,
  stage: Stage | undefined,
): boolean {
  if (isUnderMisspelledKey(agent, name)) {
    return true;
  }
  if (standing === 'optional') {
    return meantToBeRequired(agent).has(name);
  }
  if (standing === 'sometimes') {
    return passedOnDuplicateEdges(agent).has(name);
  }
  const isCutOff = stage !== undefined && stagesBehindBrokenExits(agent).has(stage);
  return isCutOff || setInBrokenPlaces(agent).has(name) || hasNamelessStage(agent);
}

/** Such as the properties of an edge's `paramters`, or the variables in a `state_promt`. */
export function isUnderMisspelledKey(agent: Agent, name: string): boolean {
  return wordsUnderMisspelledKeys(agent).has(name);
}

/** A search compares a name with all of an edge's properties. */
const MAX_SEARCHES_PER_EDGE = 10;

const wordsUnderMisspelledKeys = cachedPer((agent: Agent): ReadonlySet<string> => {
  const misspelled = new Set(misspelledKeys(agent).map(({ key }) => key));
  if (misspelled.size === 0) {
    return new Set();
  }
  const exits = exitsOf(agent);
  const schemas = exits.flatMap((exit) => exit.parameters ?? []);
  const lost = [agent, ...agent.stages, ...exits, ...schemas, ...allTools(agent)]
    .flatMap(({ node }) => node.properties)
    .filter(({ key }) => misspelled.has(key));
  const read = new Set<JsonNode>(templatesOf(agent).map(({ string }) => string));
  return new Set(lost.flatMap(({ value }) => (value ? wordsIn(value, read) : [])));
});

const meantToBeRequired = cachedPer(
  (agent: Agent) => new Set(exitsOf(agent).flatMap(misspelledInRequired)),
);

const passedOnDuplicateEdges = cachedPer((agent: Agent) => {
  const repeats = agent.stages.flatMap((stage) =>
    repeatsIn(stage.exits, (exit) => exit.destination),
  );
  return new Set(repeats.flatMap(({ first, item }) => [first, item]).flatMap(namesPassedOn));
});

const stagesBehindBrokenExits = cachedPer((agent: Agent) => {
  const meant = agent.stages.flatMap((stage) =>
    stage.exits.flatMap((exit) => stageMeantBy(agent, stage, exit) ?? []),
  );
  return stagesReachedFrom(agent, meant);
});

/** On an edge that leads nowhere, in a duplicate state, or in a state that only such an edge meant. */
const setInBrokenPlaces = cachedPer((agent: Agent) => {
  const reachable = reachableStages(agent);
  const duplicates = agent.stages.filter((stage) => stage.key && !ownsItsId(agent, stage));
  const cutOff = [...stagesBehindBrokenExits(agent)].filter((stage) => !reachable.has(stage));
  const stages = [...duplicates, ...cutOff];
  const exits = [...brokenExits(agent), ...stages.flatMap((stage) => stage.exits)];
  return new Set([
    ...exits.flatMap(namesPassedOn),
    ...stages.flatMap((stage) => [...namesStoredIn(agent, stage), ...namesSetByRun(agent, stage)]),
  ]);
});

function misspelledInRequired({ parameters }: Exit): string[] {
  if (!parameters) {
    return [];
  }
  const names = new Set(parameters.properties.map(({ name }) => name.value));
  const optional = parameters.properties.filter((parameter) => !parameter.isRequired);
  const candidates = optional.map(({ name }) => name.value);
  return parameters.required
    .filter((name) => !names.has(name.value))
    .slice(0, MAX_SEARCHES_PER_EDGE)
    .flatMap((name) => nearestName(name.value, candidates) ?? []);
}

function brokenExits(agent: Agent): Exit[] {
  return exitsOf(agent).filter((exit) => !destinationOf(agent, exit));
}

function exitsOf(agent: Agent): Exit[] {
  return agent.stages.flatMap((stage) => stage.exits);
}

/** A template that is `read` in spite of the key is prose, of which only its variables count. */
function wordsIn(node: JsonNode, read: ReadonlySet<JsonNode>): string[] {
  if (node.kind === 'string') {
    const variables = bracesIn(node).placeholders.map(({ name }) => name);
    return read.has(node) ? variables : [node.value, ...variables];
  }
  const keys = propertiesOf(node).map(({ key }) => key.value);
  return [...keys, ...childrenOf(node).flatMap((child) => wordsIn(child, read))];
}
