import {
  describeOffer,
  generalOffers,
  headingFor,
  layOver,
  ownOffers,
  type Offer,
  type OfferedTool,
  type PromptPart,
} from '../compose/model-view';
import type { Agent, Stage } from '../model/agent';
import { cachedPerStage, dialectOf } from '../model/stage-cache';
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

interface PricedOffer extends Pick<Offer, 'name' | 'scope'> {
  readonly cost: number;
}

// From "How to count tokens with tiktoken" in OpenAI's cookbook, for gpt-4o.
const PER_TOOL = 7;
const PER_PROPERTY_LIST = 3;
const PER_PROPERTY = 3;
const PER_ENUM_VALUE = 3;
const PER_TOOL_LIST = 12;

/** What the view that `compose` gives would cost. Only what an edit has changed is counted again. */
export function costOfStage(agent: Agent, stage: Stage | undefined, count: CountTokens): Cost {
  return costBy(agent, stage, count, count);
}

/**
 * A number that the cost cannot exceed, from the stage's size alone. Without a counter, the part
 * that all stages share goes by its size too.
 */
export function mostCostOf(
  agent: Agent,
  stage: Stage | undefined,
  count: CountTokens = mostTokensIn,
): number {
  return costBy(agent, stage, count, mostTokensIn).total;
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

function costBy(
  agent: Agent,
  stage: Stage | undefined,
  countGeneral: CountTokens,
  countOwn: CountTokens,
): Cost {
  const general = meterFor(countGeneral).general(agent);
  const own = stage ? meterFor(countOwn).stage(agent, stage) : NO_STAGE;
  const { replaced, added } = layOver(agent.dialect, general.offers, own.offers);

  const tools = { general: general.tools - totalOf([...replaced]), state: 0, edge: 0 };
  added.forEach(({ scope, cost }) => (tools[scope] += cost));
  const firstScope = general.offers.size > replaced.size ? 'general' : added[0]?.scope;
  if (firstScope) {
    tools[firstScope] += PER_TOOL_LIST;
  }
  const prompts = { general: general.prompt, heading: own.heading, state: own.prompt };
  return { prompts, tools, total: sum([...Object.values(prompts), ...Object.values(tools)]) };
}

const NO_STAGE = { heading: 0, prompt: 0, offers: [] };

const meterFor = cachedPer((count: CountTokens) => {
  const countString = cachedByContent(({ value }: JsonString) => count(value));
  // The same tool reads differently in another dialect, so each has its own counts.
  const knownIn = cachedPer(() => cachedByContent<JsonObject, { cost?: number }>(() => ({})));
  const price = ({ dialect }: Agent, offer: Offer): PricedOffer => {
    const { name, scope, action } = offer;
    const known = knownIn(dialect)((action.kind === 'move' ? action.exit : action.tool).node);
    return { name, scope, cost: (known.cost ??= costOfTool(describeOffer(offer), count)) };
  };
  return {
    general: cachedPer((agent: Agent) => {
      const offers = [...generalOffers(agent).values()].map((offer) => price(agent, offer));
      return {
        prompt: agent.generalPrompt ? countString(agent.generalPrompt) : 0,
        offers: new Map(offers.map((offer) => [offer.name, offer])),
        tools: totalOf(offers),
      };
    }),
    stage: cachedPerStage(dialectOf, (agent, stage) => ({
      heading: stage.label ? count(headingFor(stage.label.value)) : 0,
      prompt: stage.prompt ? countString(stage.prompt) : 0,
      offers: ownOffers(stage).map((offer) => price(agent, offer)),
    })),
  };
});

function totalOf(offers: readonly PricedOffer[]): number {
  return sum(offers.map(({ cost }) => cost));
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
