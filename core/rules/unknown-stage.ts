import type { Agent, Exit, Stage } from '../model/agent';
import { stagesWithin } from '../model/components';
import type { Component } from '../model/stage';
import { destinationOf, ownsItsId } from '../model/stages';
import { cachedPer } from '../syntax/cached';
import { nearestName } from '../syntax/nearest-name';
import { quote, quoteList } from '../syntax/wording';

/** Each search compares every stage's name, so a file full of wrong names gets only this many. */
const MAX_SEARCHES = 50;

/** Ids that a dashboard made from the time differ by a digit, and are no slips for each other. */
export const MADE_UP_ID = /\d{6}/;

const searchesIn = cachedPer<Agent, Map<string, Stage | undefined>>(() => new Map());

/** The stage that a name is probably meant for, by its key or by its title. */
export function nearestStage(agent: Agent, name: string, scope?: Component): Stage | undefined {
  const results = searchesIn(agent);
  const search = JSON.stringify([scope?.id, name]);
  if (!results.has(search) && results.size < MAX_SEARCHES) {
    const byName = stagesByName(agent, scope);
    const isFarOff = agent.dialect.kind === 'flow' && MADE_UP_ID.test(name);
    const nearest = byName.has(name) || isFarOff ? name : nearestName(name, [...byName.keys()]);
    results.set(search, nearest === undefined ? undefined : byName.get(nearest));
  }
  return results.get(search);
}

/** Where an exit that names no stage is probably meant to lead. */
export function stageMeantBy(agent: Agent, from: Stage, exit: Exit): Stage | undefined {
  return exit.destination && !destinationOf(agent, exit)
    ? nearestStage(agent, exit.destination.value, from.component)
    : undefined;
}

/** The way out for a name that no stage has. */
export function adviceOnUnknownStage(agent: Agent, name: string, scope?: Component): string {
  const nearest = nearestStage(agent, name, scope);
  if (nearest) {
    const key = keyOf(nearest);
    const owner = key === nearest.title ? '' : `, the id of ${quote(nearest.title)}`;
    return `Did you mean ${quote(key)}${owner}?`;
  }
  return adviceToChoose(keysIn(agent)(scope ?? agent));
}

/** The same for prose, which goes by titles. */
export function adviceOnUnknownTitle(agent: Agent, name: string): string {
  const nearest = nearestStage(agent, name);
  return nearest ? `Did you mean ${quote(nearest.title)}?` : adviceToChoose(titlesIn(agent));
}

/** What a reference to the stage spells. */
export function keyOf(stage: Stage): string {
  // Outside a component the id is the key, and is known without reading the stage.
  return stage.component ? (stage.key?.value ?? '') : stage.id;
}

/** Whether a stage lacks a usable key. A name that seems unknown may then be meant for it. */
export const hasNamelessStage = cachedPer((agent: Agent): boolean => {
  const { stagesNode, stages } = agent;
  if (stagesNode?.kind !== 'array') {
    return stagesNode?.kind === 'object' || stagesNode?.kind === 'string';
  }
  const isUnread = stagesWithin(agent, undefined).length < stagesNode.items.length;
  return isUnread || stages.some((stage) => stage.id === '');
});

function adviceToChoose(names: readonly string[]): string {
  return names.length > 0
    ? `Add it, or use one of ${quoteList(names)}.`
    : 'Add it, or remove this.';
}

const titlesIn = cachedPer((agent: Agent) => [
  ...new Set(namedStages(agent, undefined).map(({ title }) => title)),
]);

const keysIn = cachedPer((agent: Agent) =>
  cachedPer((scope: Component | Agent) =>
    namedStages(agent, 'dialect' in scope ? undefined : scope).map(keyOf),
  ),
);

function stagesByName(agent: Agent, scope: Component | undefined): Map<string, Stage> {
  const stages = namedStages(agent, scope);
  return new Map([
    ...stages.map((stage) => [stage.title, stage] as const),
    ...stages.map((stage) => [keyOf(stage), stage] as const),
  ]);
}

function namedStages(agent: Agent, scope: Component | undefined): Stage[] {
  return stagesWithin(agent, scope).filter((stage) => ownsItsId(agent, stage));
}
