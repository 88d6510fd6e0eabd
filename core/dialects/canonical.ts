import type { Agent, Edge, State } from '../model/agent';
import { firstState } from '../model/states';
import type { Tool } from '../model/tool';
import {
  isList,
  isRecord,
  toRecord,
  type JsonObject,
  type JsonRecord,
  type JsonValue,
} from '../syntax/json-node';
import { KEYS } from './keys';
import { defaultsOf, withoutDefaults, type Holder } from './platform-defaults';

/**
 * An agent with all that it means and none of how it is written. Keys are sorted. Nulls, defaults
 * and the platform's bookkeeping are gone. Whatever has no field of its own is among the settings.
 */
export interface CanonicalAgent extends Settings {
  readonly prompt: string;
  readonly startingState: string | undefined;
  readonly tools: readonly CanonicalPart[];
  readonly states: readonly CanonicalState[];
}

export interface Settings {
  readonly settings: JsonRecord;
  /** What holds for a key that is not among the settings, where that is known. */
  readonly defaults?: JsonRecord;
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

export function canonicalAgent(agent: Agent): CanonicalAgent {
  const { generalPrompt } = agent.dialect.keys;
  return {
    prompt: agent.generalPrompt?.value ?? '',
    startingState: (agent.startingState ?? firstState(agent)?.name)?.value,
    ...settingsOf(agent, 'agent', agent.node, {
      strings: [generalPrompt, KEYS.startingState],
      lists: [KEYS.generalTools, KEYS.states],
    }),
    tools: agent.generalTools.map((tool) => canonicalTool(agent, tool)),
    states: agent.states.map((state) => canonicalState(agent, state)),
  };
}

function canonicalState(agent: Agent, state: State): CanonicalState {
  return {
    name: state.name?.value ?? '',
    prompt: state.prompt?.value ?? '',
    ...settingsOf(agent, 'state', state.node, {
      strings: [KEYS.name, KEYS.statePrompt],
      lists: [KEYS.edges, KEYS.tools],
    }),
    edges: state.edges.map((edge) => canonicalEdge(agent, edge)),
    tools: state.tools.map((tool) => canonicalTool(agent, tool)),
  };
}

function canonicalTool(agent: Agent, tool: Tool): CanonicalPart {
  return {
    name: tool.name?.value ?? '',
    ...settingsOf(agent, 'tool', tool.node, { strings: [KEYS.name] }),
  };
}

function canonicalEdge(agent: Agent, edge: Edge): CanonicalEdge {
  const name = edge.destination?.value ?? '';
  const { settings } = settingsOf(agent, 'edge', edge.node, { strings: [KEYS.destination] });
  const { [KEYS.parameters]: schema, ...otherSettings } = settings;
  const split = isRecord(schema) ? splitSchema(schema) : undefined;
  if (!split) {
    return { name, settings, values: [] };
  }
  const hasRest = Object.keys(split.rest).length > 0;
  return {
    name,
    settings: hasRest ? { ...otherSettings, [KEYS.parameters]: split.rest } : otherSettings,
    values: split.values,
  };
}

/** A well-formed schema's properties, and what it says beyond them. */
function splitSchema(
  schema: JsonRecord,
): { values: CanonicalPart[]; rest: JsonRecord } | undefined {
  const { type, properties, required = [], ...rest } = schema;
  if (type !== 'object' || !isRecord(properties) || !isList(required)) {
    return undefined;
  }
  const values = Object.entries(properties).map(([name, each]) => ({
    name,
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
  agent: Agent,
  holder: Holder,
  node: JsonObject,
  { strings, lists = [] }: OwnFields,
): Settings {
  const entries = Object.entries(toRecord(node)).flatMap(([key, value]): [string, JsonValue][] => {
    if (lists.includes(key) && isList(value)) {
      const strays = value.filter((item) => !isRecord(item));
      return strays.length > 0 ? [[key, strays]] : [];
    }
    return strings.includes(key) && typeof value === 'string' ? [] : [[key, value]];
  });
  const written = tidyRecord(Object.fromEntries(entries));
  return {
    settings: withoutDefaults(agent.dialect, holder, written),
    defaults: defaultsOf(agent.dialect, holder, written),
  };
}

function tidyRecord(record: JsonRecord): JsonRecord {
  const entries = Object.entries(record).filter(([, value]) => value !== null);
  entries.sort(([first], [second]) => (first < second ? -1 : 1));
  return Object.fromEntries(entries.map(([key, value]) => [key, tidy(value)]));
}

function tidy(value: JsonValue): JsonValue {
  if (isList(value)) {
    return value.map(tidy);
  }
  return isRecord(value) ? tidyRecord(value) : value;
}
