import { compose, type ModelView, type OfferedTool, type PromptPart } from '../compose/model-view';
import type { Agent, State } from '../model/agent';
import { isList, isRecord, type JsonRecord, type JsonValue } from '../syntax/json-node';
import type { CountTokens } from './counter';

/** What a view costs. Each text's count is exact; tools, and so the total, are estimates. */
export interface Cost {
  readonly prompts: Readonly<Record<PromptPart['role'], number>>;
  readonly tools: Readonly<Record<OfferedTool['scope'], number>>;
  readonly total: number;
}

// From "How to count tokens with tiktoken" in OpenAI's cookbook, for gpt-4o.
const PER_TOOL = 7;
const PER_PROPERTY_LIST = 3;
const PER_PROPERTY = 3;
const PER_ENUM_VALUE = 3;
const PER_TOOL_LIST = 12;

export function costOfState(agent: Agent, state: State | undefined, count: CountTokens): Cost {
  return costOf(compose(agent, state), count);
}

export function costOf(view: ModelView, count: CountTokens): Cost {
  const prompts = { general: 0, heading: 0, state: 0 };
  const tools = { general: 0, state: 0, edge: 0 };
  for (const part of view.parts) {
    prompts[part.role] += count(part.text);
  }
  view.tools.forEach((tool, index) => {
    tools[tool.scope] += costOfTool(tool, count) + (index === 0 ? PER_TOOL_LIST : 0);
  });
  return { prompts, tools, total: sum([...Object.values(prompts), ...Object.values(tools)]) };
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

/** The state's cost if it is over `threshold`. It counts only where the size leaves a doubt. */
export function costIfOver(
  threshold: number,
  agent: Agent,
  state: State | undefined,
  count: CountTokens,
): Cost | undefined {
  if (costOfState(agent, state, mostTokensIn).total <= threshold) {
    return undefined;
  }
  const cost = costOfState(agent, state, count);
  return cost.total > threshold ? cost : undefined;
}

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
