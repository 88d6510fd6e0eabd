import type { Agent, Exit, Stage } from '../model/agent';
import type { Dialect } from '../model/dialect';
import { firstStage } from '../model/stages';
import type { Tool } from '../model/tool';
import { isList, type JsonObject, type JsonRecord, type JsonValue } from '../syntax/json-node';
import type { JsonTree } from '../syntax/json-tree';
import { KEYS } from './keys';
import { defaultsOf, saysNothing, withoutBookkeeping, type Holder } from './platform-defaults';
import { wrapperSettings } from './wrapper-settings';
import { isWrittenRecord, writtenRecord } from './written-value';

/**
 * An agent with all that it means and none of how it is written. Keys are sorted, and the
 * platform's bookkeeping is gone. Whatever has no field of its own is among the settings.
 */
export interface CanonicalAgent extends Settings {
  readonly platform: string;
  /** What stands around the agent, such as an export's voice and webhook. Absent if it is bare. */
  readonly wrapper: Settings | undefined;
  readonly prompt: string;
  readonly startingState: string | undefined;
  readonly tools: readonly CanonicalPart[];
  readonly states: readonly CanonicalState[];
}

export interface Settings {
  readonly settings: JsonRecord;
  /** What holds for a key that is not among the settings, where that is known. */
  readonly defaults?: JsonRecord;
  readonly spelling?: Spelling;
  /** The name of the value that these settings describe, which tells whether it is a secret. */
  readonly valueName?: string;
}

/** How a holder's keys are written, those with a field of their own included. */
export interface Spelling {
  /** What means the same as leaving it out: a null, a default or something empty. */
  readonly redundant: JsonRecord;
  /** The other keys. */
  readonly meaningful: readonly string[];
}

export interface CanonicalState extends Settings {
  readonly name: string;
  readonly prompt: string;
  readonly edges: readonly CanonicalEdge[];
  readonly tools: readonly CanonicalPart[];
}

/** A tool, or a value that an edge passes. */
export interface CanonicalPart extends Settings {
  readonly name: string;
}

/** Its name is its destination. */
export interface CanonicalEdge extends CanonicalPart {
  readonly values: readonly CanonicalPart[];
}

interface Source {
  readonly dialect: Dialect;
  readonly text: string;
}

export function canonicalAgent(agent: Agent, tree: JsonTree): CanonicalAgent {
  const { dialect } = agent;
  const { generalPrompt } = dialect.keys;
  const source = { dialect, text: tree.text };
  const wrapper = wrapperSettings(tree, agent.node);
  return {
    platform: dialect.label,
    wrapper: wrapper && sortOut(dialect, 'wrapper', wrapper, { strings: [] }),
    prompt: agent.generalPrompt?.value ?? '',
    startingState: (agent.start ?? firstStage(agent)?.label)?.value,
    ...settingsOf(source, 'agent', agent.node, {
      strings: [generalPrompt, KEYS.startingState],
      lists: [KEYS.generalTools, KEYS.states],
    }),
    tools: agent.generalTools.map((tool) => canonicalTool(source, tool)),
    states: agent.stages.map((stage) => canonicalState(source, stage)),
  };
}

function canonicalState(source: Source, stage: Stage): CanonicalState {
  return {
    name: stage.label?.value ?? '',
    prompt: stage.prompt?.value ?? '',
    ...settingsOf(source, 'state', stage.node, {
      strings: [KEYS.name, KEYS.statePrompt],
      lists: [KEYS.edges, KEYS.tools],
    }),
    edges: stage.exits.map((exit) => canonicalEdge(source, exit)),
    tools: stage.tools.map((tool) => canonicalTool(source, tool)),
  };
}

function canonicalTool(source: Source, tool: Tool): CanonicalPart {
  return {
    name: tool.name?.value ?? '',
    ...settingsOf(source, 'tool', tool.node, { strings: [KEYS.name] }),
  };
}

function canonicalEdge(source: Source, exit: Exit): CanonicalEdge {
  const name = exit.destination?.value ?? '';
  const { settings, spelling } = settingsOf(source, 'edge', exit.node, {
    strings: [KEYS.destination],
  });
  const { [KEYS.parameters]: schema, ...otherSettings } = settings;
  const split = isWrittenRecord(schema) ? splitSchema(schema) : undefined;
  if (!split) {
    return { name, settings, spelling, values: [] };
  }
  const hasRest = Object.keys(split.rest).length > 0;
  return {
    name,
    settings: hasRest ? { ...otherSettings, [KEYS.parameters]: split.rest } : otherSettings,
    spelling,
    values: split.values,
  };
}

/** A well-formed schema's properties, and what it says beyond them. */
function splitSchema(
  schema: JsonRecord,
): { values: CanonicalPart[]; rest: JsonRecord } | undefined {
  const { type, properties, required = [], ...rest } = schema;
  if (type !== 'object' || !isWrittenRecord(properties) || !isList(required)) {
    return undefined;
  }
  const values = Object.entries(properties).map(([name, each]) => ({
    name,
    valueName: name,
    settings: { required: required.includes(name), schema: each },
  }));
  const strays = required.filter(
    (name) => typeof name !== 'string' || !Object.hasOwn(properties, name),
  );
  return { values, rest: strays.length > 0 ? { ...rest, required: strays } : rest };
}

/** The keys that have a field of their own, provided that they are of the right type. */
interface OwnFields {
  readonly strings: readonly string[];
  readonly lists?: readonly string[];
}

function settingsOf(
  { dialect, text }: Source,
  holder: Holder,
  node: JsonObject,
  own: OwnFields,
): Settings {
  return sortOut(dialect, holder, withoutBookkeeping(holder, writtenRecord(node, text)), own);
}

/** Only a holder's own null sets nothing. One further in, such as `"const": null`, is a value. */
function sortOut(
  dialect: Dialect,
  holder: Holder,
  written: JsonRecord,
  { strings, lists = [] }: OwnFields,
): Settings {
  const defaults = defaultsOf(dialect, holder, written);
  const isRedundant = ([key, value]: [string, JsonValue]): boolean =>
    saysNothing(key, value, defaults) ||
    (strings.includes(key) && value === '') ||
    (lists.includes(key) && isList(value) && value.length === 0);
  const meaningful = Object.entries(written).filter((entry) => !isRedundant(entry));
  const settings = meaningful.flatMap(([key, value]): [string, JsonValue][] => {
    if (lists.includes(key) && isList(value)) {
      const strays = value.filter((item) => !isWrittenRecord(item));
      return strays.length > 0 ? [[key, strays]] : [];
    }
    return strings.includes(key) && typeof value === 'string' ? [] : [[key, value]];
  });
  return {
    settings: Object.fromEntries(settings),
    defaults,
    spelling: {
      redundant: Object.fromEntries(Object.entries(written).filter(isRedundant)),
      meaningful: meaningful.map(([key]) => key),
    },
  };
}
