import type { Agent, Exit, Stage } from '../../model/agent';
import type { Parameter } from '../../model/parameters';
import { sharedToolsOf, toolsWrittenIn } from '../../model/stages';
import {
  CONTACT_VARIABLES,
  isSystemVariable,
  SYSTEM_VARIABLES,
} from '../../model/system-variables';
import { variablesSetBy, type Tool } from '../../model/tool';
import { cachedPer } from '../../syntax/cached';
import { groupedBy } from '../../syntax/grouped';
import type { JsonString } from '../../syntax/json-string';

/** Where a variable gets its value from. */
export type Origin = FileOrigin | { readonly kind: 'input' | 'system' | 'contact' };

export type FileOrigin = DefaultOrigin | PreSessionOrigin | Setter;

/** What sets a variable in the course of a call. */
export type Setter = ExitOrigin | ToolOrigin;

export interface DefaultOrigin {
  readonly kind: 'default';
  readonly name: JsonString;
  /** Absent for `null`, which sets nothing. */
  readonly value: string | undefined;
}

export interface PreSessionOrigin {
  readonly kind: 'pre-session';
  readonly name: JsonString;
  readonly tool: Tool;
}

export interface ExitOrigin {
  readonly kind: 'edge';
  readonly name: JsonString;
  readonly stage: Stage;
  readonly exit: Exit;
  readonly parameter: Parameter;
}

export interface ToolOrigin {
  readonly kind: 'tool';
  readonly name: JsonString;
  /** Absent for a general tool, and for a shared one that no stage has. */
  readonly stage: Stage | undefined;
  readonly tool: Tool;
}

/** The names that come with the call, as the config lists them. */
export type Inputs = readonly string[] | undefined;

/** The variables that the file itself defines: before the call, by a general tool, then state by state. */
export const fileOrigins = cachedPer((agent: Agent): ReadonlyMap<string, readonly FileOrigin[]> => {
  const inUse = new Set(
    agent.sharedTools.length > 0
      ? agent.stages.flatMap((stage) => sharedToolsOf(agent, stage))
      : [],
  );
  // A shared tool sets its variables in each stage that has it.
  const origins = [
    ...originsIn(agent, undefined).filter(
      (origin) => origin.kind !== 'tool' || !inUse.has(origin.tool),
    ),
    ...agent.stages.flatMap((stage) => [
      ...toolOrigins(sharedToolsOf(agent, stage), stage),
      ...originsIn(agent, stage),
    ]),
  ];
  return groupedBy(origins, ({ name }) => name.value);
});

/** Those that are written in one stage or, with none, in the rest of the agent. */
export function originsIn(agent: Agent, stage: Stage | undefined): FileOrigin[] {
  if (stage) {
    return [...toolOrigins(toolsWrittenIn(agent, stage), stage), ...exitOrigins(stage)];
  }
  return [
    ...agent.defaults.map(({ name, value }): DefaultOrigin => ({ kind: 'default', name, value })),
    ...agent.preSessionTools.flatMap(preSessionOrigins),
    ...toolOrigins(toolsWrittenIn(agent, undefined), undefined),
  ];
}

export function settersOf(agent: Agent, name: string): readonly Setter[] {
  return settersByName(agent).get(name) ?? [];
}

/** Empty for a variable that nothing is known to set. */
export function originsOf(agent: Agent, name: string, inputs: Inputs): Origin[] {
  const origins: Origin[] = [...(fileOrigins(agent).get(name) ?? [])];
  if (isInput(name, inputs)) {
    origins.push({ kind: 'input' });
  }
  if (isPlatformVariable(agent, name)) {
    origins.push({ kind: 'system' });
  }
  if (CONTACT_VARIABLES.includes(name)) {
    origins.push({ kind: 'contact' });
  }
  return origins;
}

/** Every name that has an origin, each once: the file's, the inputs, then the platform's. */
export function knownVariables(agent: Agent, inputs: Inputs): string[] {
  const ownNames = [...fileOrigins(agent).keys(), ...(inputs ?? [])];
  return [...new Set([...ownNames, ...SYSTEM_VARIABLES.keys(), ...CONTACT_VARIABLES])];
}

export function isInput(name: string, inputs: Inputs): boolean {
  return inputs !== undefined && asSet(inputs).has(name);
}

/** A file's own `current_time_slot` only looks like the time in a zone. */
export function isPlatformVariable(agent: Agent, name: string): boolean {
  return SYSTEM_VARIABLES.has(name) || (isSystemVariable(name) && !fileOrigins(agent).has(name));
}

const settersByName = cachedPer((agent: Agent) => {
  const byName = new Map<string, Setter[]>();
  for (const [name, origins] of fileOrigins(agent)) {
    byName.set(
      name,
      origins.filter((origin) => origin.kind === 'edge' || origin.kind === 'tool'),
    );
  }
  return byName;
});

const asSet = cachedPer((names: readonly string[]) => new Set(names));

function preSessionOrigins(tool: Tool): PreSessionOrigin[] {
  return variablesSetBy(tool).map((name) => ({ kind: 'pre-session', name, tool }));
}

function toolOrigins(tools: readonly Tool[], stage: Stage | undefined): ToolOrigin[] {
  return tools.flatMap((tool) =>
    variablesSetBy(tool).map((name): ToolOrigin => ({ kind: 'tool', name, stage, tool })),
  );
}

function exitOrigins(stage: Stage): ExitOrigin[] {
  return stage.exits.flatMap((exit) =>
    (exit.parameters?.properties ?? []).map((parameter): ExitOrigin => ({
      kind: 'edge',
      name: parameter.name,
      stage,
      exit,
      parameter,
    })),
  );
}
