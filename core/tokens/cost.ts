import {
  describeOffer,
  headingFor,
  offersIn,
  type Offer,
  type OfferedTool,
  type PromptPart,
} from '../compose/model-view';
import type { Agent, State } from '../model/agent';
import type { Dialect } from '../model/dialect';
import { cachedByContent, cachedPer } from '../syntax/cached';
import {
  isList,
  isRecord,
  type JsonObject,
  type JsonRecord,
  type JsonValue,
} from '../syntax/json-node';
import type { JsonString } from '../syntax/json-string';
import type { CountTokens } from './counter';

/** What a view costs. Each text's count is exact; tools, and so the total, are estimates. */
export interface Cost {
  readonly prompts: Readonly<Record<PromptPart['role'], number>>;
  readonly tools: Readonly<Record<OfferedTool['scope'], number>>;
  readonly total: number;
}

interface Meter {
  readonly prompt: (prompt: JsonString) => number;
  readonly heading: (stateName: JsonString) => number;
  readonly offer: (offer: Offer) => number;
}

// From "How to count tokens with tiktoken" in OpenAI's cookbook, for gpt-4o.
const PER_TOOL = 7;
const PER_PROPERTY_LIST = 3;
const PER_PROPERTY = 3;
const PER_ENUM_VALUE = 3;
const PER_TOOL_LIST = 12;

/** What the view that `compose` gives would cost. Only what an edit has changed is counted again. */
export function costOfState(agent: Agent, state: State | undefined, count: CountTokens): Cost {
  const meter = meterFor(count)(agent.dialect);
  const prompts = {
    general: agent.generalPrompt ? meter.prompt(agent.generalPrompt) : 0,
    heading: state?.name ? meter.heading(state.name) : 0,
    state: state?.prompt ? meter.prompt(state.prompt) : 0,
  };
  const tools = { general: 0, state: 0, edge: 0 };
  offersIn(agent, state).forEach((offer, index) => {
    tools[offer.scope] += meter.offer(offer) + (index === 0 ? PER_TOOL_LIST : 0);
  });
  const ofPrompts = prompts.general + prompts.heading + prompts.state;
  return { prompts, tools, total: ofPrompts + tools.general + tools.state + tools.edge };
}

export function costOfTool(
  { name, description, parameters }: OfferedTool,
  count: CountTokens,
): number {
  return (
    PER_TOOL +
    count(`${name}:${withoutFinalStop(description)}`) +
    costOfProperties(parameters, count)
  );
}

/** Whether the state may cost more than `threshold`, going by its size alone. */
export function mayExceed(threshold: number, agent: Agent, state: State | undefined): boolean {
  return costOfState(agent, state, mostTokensIn).total > threshold;
}

/** The same tool reads differently in another dialect, so each has its own counts. */
const meterFor = cachedPer((count: CountTokens) =>
  cachedPer<Dialect, Meter>(() => {
    const known = cachedByContent<JsonObject, { cost?: number }>(() => ({}));
    return {
      prompt: cachedByContent(({ value }) => count(value)),
      heading: cachedByContent(({ value }) => count(headingFor(value))),
      offer(offer) {
        const { action } = offer;
        const { node } = action.kind === 'move' ? action.edge : action.tool;
        return (known(node).cost ??= costOfTool(describeOffer(offer), count));
      },
    };
  }),
);

/** A token is at least one byte of UTF-8, and a UTF-16 unit is at most three. */
function mostTokensIn(text: string): number {
  return text.length + 2 * (text.match(/[\u0080-\uFFFF]/g)?.length ?? 0);
}

// The published formula stops at the top level. Nested properties are counted in the same way.
function costOfProperties(schema: JsonRecord, count: CountTokens): number {
  const properties = isRecord(schema.properties) ? Object.entries(schema.properties) : [];
  const costs = properties.map(([key, each]) =>
    costOfProperty(key, isRecord(each) ? each : {}, count),
  );
  const ofItems = isRecord(schema.items) ? costOfProperties(schema.items, count) : 0;
  return (properties.length > 0 ? PER_PROPERTY_LIST : 0) + sum(costs) + ofItems;
}

function costOfProperty(key: string, schema: JsonRecord, count: CountTokens): number {
  const line = `${key}:${asText(schema.type)}:${withoutFinalStop(asText(schema.description))}`;
  const ofChoices = isList(schema.enum)
    ? sum(schema.enum.map((choice) => PER_ENUM_VALUE + count(asText(choice))))
    : PER_PROPERTY;
  return count(line) + ofChoices + costOfProperties(schema, count);
}

function asText(value: JsonValue = ''): string {
  return typeof value === 'string' ? value : JSON.stringify(value);
}

function withoutFinalStop(text: string): string {
  return text.endsWith('.') ? text.slice(0, -1) : text;
}

function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, each) => total + each, 0);
}
