import type { Agent, StageId } from '../../model/agent';
import { cachedPerStage, dialectOf } from '../../model/stage-cache';
import { allTools, ownsItsId, stageById } from '../../model/stages';
import type { Tool } from '../../model/tool';
import { cachedPer } from '../../syntax/cached';
import { groupedBy } from '../../syntax/grouped';
import { foldName } from '../../syntax/nearest-name';
import { cachedAcrossRenames, cachedPerNames } from '../bases';
import { goesByIds, stageKeySymbol, stageNameSymbol } from '../identity';
import type { AgentSymbol } from '../symbol';
import { fileOrigins } from '../variables/origins';
import { variableUses } from '../variables/uses';

const toolsByName = cachedPer((agent: Agent) =>
  groupedBy(allTools(agent), ({ name }) => name?.value),
);

const toolNames = cachedAcrossRenames((agent) => new Set(toolsByName(agent).keys()));

const variableNames = cachedAcrossRenames(
  (agent) =>
    new Set([...fileOrigins(agent).keys(), ...variableUses(agent).map(({ name }) => name)]),
);

const toolArguments = cachedAcrossRenames((agent) => {
  const parameters = allTools(agent).flatMap((tool) => tool.parameters?.properties ?? []);
  return new Set(parameters.map(({ name }) => name.value));
});

const stagesByName = cachedPerNames((agent) => {
  const byName = new Map<string, AgentSymbol[]>();
  for (const stage of agent.stages) {
    if (ownsItsId(agent, stage) && hasName(agent, stage)) {
      byName.set(stage.title, [...(byName.get(stage.title) ?? []), stageNameSymbol(agent, stage)]);
    }
  }
  return byName;
});

/** A node without a name is found by its id. */
const hasName = cachedPerStage(dialectOf, (_agent, { label, title }) => label?.value === title);

const stagesByFoldedName = cachedPerNames(
  (agent) => new Map([...stagesByName(agent).keys()].map((name) => [foldName(name), name])),
);

/** The stages that have this name, which in a flow may be several, or else the one with this id. */
export function stagesCalled(agent: Agent, name: string): readonly AgentSymbol[] {
  const hasId = goesByIds(agent) && stageById(agent, name as StageId) !== undefined;
  return stagesByName(agent).get(name) ?? (hasId ? [stageKeySymbol(agent, undefined, name)] : []);
}

/** Several states may each have a tool of one name. */
export function toolsNamed(agent: Agent, name: string): readonly Tool[] {
  return toolsByName(agent).get(name) ?? [];
}

export function isToolName(agent: Agent, name: string): boolean {
  return toolNames(agent).has(name);
}

/** Whether the file sets or uses a variable of this name. */
export function isVariableOf(agent: Agent, name: string): boolean {
  return variableNames(agent).has(name);
}

export function isToolArgument(agent: Agent, name: string): boolean {
  return toolArguments(agent).has(name);
}

/** The state that people would write this way in a sentence: "Call Closure" for `call_closure`. */
export function stageSpelledLike(agent: Agent, words: string): string | undefined {
  return stagesByFoldedName(agent).get(foldName(words));
}
