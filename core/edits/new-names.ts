import type { Agent, Exit, Stage } from '../model/agent';
import { whyInvalidName } from '../model/names';
import { allTools, toolsIn, transitionName } from '../model/stages';
import { variablesSetBy } from '../model/tool';
import { cachedPer } from '../syntax/cached';
import { quote } from '../syntax/wording';

/** A value is what an edge passes along. */
export type NameKind = 'state' | 'node' | 'tool' | 'value';

/** Retell's limit, which is the strictest. */
const MAX_LENGTH = 64;

/** `state_1`, `state_2` and so on: the first that is free. */
export function numberedName(agent: Agent, kind: NameKind): string {
  return withFreeNumber(agent, kind, kind, 1);
}

/** The name itself if it is free, or else `name_2`, `name_3` and so on. */
export function unusedName(agent: Agent, kind: NameKind, name: string): string {
  return NAMES_IN_USE[kind](agent).has(name) ? withFreeNumber(agent, kind, name, 2) : name;
}

/** The closest name that every platform takes, unless nothing of the name would be left. */
export function validNameFor(name: string): string | undefined {
  const withoutAccents = name.normalize('NFKD').replace(/\p{Mark}/gu, '');
  const words = withoutAccents.match(/[\w-]+/g);
  return words?.join('_').slice(0, MAX_LENGTH);
}

/** Why a name that someone typed will not do, if it will not. */
export function whyNotNewName(
  agent: Agent,
  kind: NameKind,
  name: string,
  taken: readonly (string | undefined)[],
): string | undefined {
  if (taken.includes(name)) {
    return `The name ${quote(name)} is taken.`;
  }
  if (kind === 'node') {
    return name === '' ? 'A node needs a name, and this one is empty.' : undefined;
  }
  if (kind !== 'value') {
    return whyInvalidName(agent.dialect, kind, name);
  }
  return /^[^{}]+$/.test(name) ? undefined : 'A value needs a name, without braces.';
}

/** The names by which the model calls something in a state, transitions included. */
export function toolNamesTakenIn(agent: Agent, stage: Stage): string[] {
  const destinations = stage.exits.flatMap((exit) => exit.destination?.value ?? []);
  const names = toolsIn(agent, stage).flatMap((tool) => tool.name?.value ?? []);
  return [...names, ...destinations.map(transitionName)];
}

/** The names of a flow's tools, those of its components included. */
export function sharedToolNamesIn({ sharedTools }: Agent): string[] {
  return sharedTools.flatMap(({ name }) => name?.value ?? []);
}

export function stageNamesTakenIn({ stages }: Agent): string[] {
  return stages.flatMap(({ label }) => label?.value ?? []);
}

export function valueNamesTakenOn({ parameters }: Exit): string[] {
  return parameters?.properties.map(({ name }) => name.value) ?? [];
}

function withFreeNumber(agent: Agent, kind: NameKind, stem: string, first: number): string {
  const taken = NAMES_IN_USE[kind](agent);
  for (let number = first; ; number++) {
    const suffix = `_${number}`;
    const name = stem.slice(0, MAX_LENGTH - suffix.length) + suffix;
    if (!taken.has(name)) {
      return name;
    }
  }
}

/** A name that an edge leads to counts too, or a new state would capture that edge. */
const stageNamesIn = cachedPer((agent: Agent): ReadonlySet<string> => {
  const exits = agent.stages.flatMap((stage) => stage.exits);
  const keys = [...agent.stages.map(({ key }) => key), ...exits.map((exit) => exit.destination)];
  return new Set(keys.flatMap((key) => key?.value ?? []));
});

/** Ids count too, since that of a new node is made of its name. */
const nodeNamesIn = cachedPer((agent: Agent): ReadonlySet<string> => {
  const ids = [...stageNamesIn(agent)].map((id) => id.replaceAll('-', '_'));
  return new Set([...agent.stages.map(({ title }) => title), ...ids]);
});

const toolNamesIn = cachedPer((agent: Agent): ReadonlySet<string> => {
  const written = allTools(agent).flatMap((tool) => tool.name?.value ?? []);
  return new Set([...written, ...[...stageNamesIn(agent)].map(transitionName)]);
});

const valueNamesIn = cachedPer((agent: Agent): ReadonlySet<string> => {
  const exits = agent.stages.flatMap((stage) => stage.exits);
  const parameters = exits.flatMap((exit) => exit.parameters?.properties ?? []);
  const names = [...parameters, ...agent.defaults].map(({ name }) => name);
  return new Set([...names, ...allTools(agent).flatMap(variablesSetBy)].map(({ value }) => value));
});

const NAMES_IN_USE = {
  state: stageNamesIn,
  node: nodeNamesIn,
  tool: toolNamesIn,
  value: valueNamesIn,
};
