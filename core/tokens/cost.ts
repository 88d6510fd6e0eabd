import { flexSection } from '../compose/flows/flex-section';
import {
  globalSection,
  nodeSection,
  sharedToolKeys,
  sharedToolOffers,
} from '../compose/flows/node-sections';
import { sectionsFrom } from '../compose/flows/node-view';
import { titlesOf } from '../compose/flows/titles';
import { argumentsOf, firstOfEachName, type Offer, type OfferedTool } from '../compose/offers';
import type { PromptPart, Section } from '../compose/section';
import { generalOffers, layOver, stateSection } from '../compose/states';
import type { Agent, Stage } from '../model/agent';
import { cachedPerStage, dialectOf } from '../model/stage-cache';
import { sharedToolWithKey } from '../model/stages';
import { cachedByContent, cachedPer } from '../syntax/cached';
import { writeJson } from '../syntax/exact-json';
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

interface PricedSection {
  readonly parts: readonly { readonly role: PromptPart['role']; readonly cost: number }[];
  readonly offers: readonly PricedOffer[];
}

// From "How to count tokens with tiktoken" in OpenAI's cookbook, for gpt-4o.
const PER_TOOL = 7;
const PER_PROPERTY_LIST = 3;
const PER_PROPERTY = 3;
const PER_ENUM_VALUE = 3;
const PER_TOOL_LIST = 12;

/** What the view that `compose` gives would cost. Only what an edit has changed is counted again. */
export function costOfStage(agent: Agent, stage: Stage | undefined, count: CountTokens): Cost {
  const meter = meterFor(count);
  const general = meter.general(agent);
  const sections = stage ? meter.sections(agent, stage) : [];
  const own = [...firstOfEachName(sections.flatMap(({ offers }) => offers)).values()];
  const { replaced, added } = layOver(agent.dialect, general.offers, own);

  const tools = { general: general.tools - totalOf([...replaced]), state: 0, edge: 0 };
  added.forEach(({ scope, cost }) => (tools[scope] += cost));
  const firstScope = general.offers.size > replaced.size ? 'general' : added[0]?.scope;
  if (firstScope) {
    tools[firstScope] += PER_TOOL_LIST;
  }
  const prompts = { general: general.prompt, heading: 0, state: 0, examples: 0, flex: 0 };
  sections.flatMap(({ parts }) => parts).forEach(({ role, cost }) => (prompts[role] += cost));
  return { prompts, tools, total: sum([...Object.values(prompts), ...Object.values(tools)]) };
}

export function costOfTool(
  { name, description, parameters }: Pick<OfferedTool, 'name' | 'description' | 'parameters'>,
  count: CountTokens,
): number {
  return (
    PER_TOOL +
    count(`${name}:${withoutFinalStop(description)}`) +
    costOfProperties(parameters, count)
  );
}

const meterFor = cachedPer((count: CountTokens) => {
  const countString = cachedByContent(({ value }: JsonString) => count(value));
  // The same tool reads differently in another dialect, so each has its own counts.
  const knownIn = cachedPer(() => cachedByContent<JsonObject, Partial<PricedOffer>>(() => ({})));
  const price = ({ dialect }: Agent, offer: Offer): PricedOffer => {
    const { name, description, scope, action } = offer;
    const node = (action.kind === 'move' ? action.exit : action.tool)?.node;
    const known = node ? knownIn(dialect)(node) : {};
    // The name of a flow's edge follows the title of another node.
    const cost =
      (known.name === name ? known.cost : undefined) ??
      costOfTool({ name, description, parameters: argumentsOf(action) }, count);
    Object.assign(known, { name, cost });
    return { name, scope, cost };
  };
  const priced =
    (sectionOf: (agent: Agent, stage: Stage) => Section | undefined) =>
    (agent: Agent, stage: Stage): PricedSection => {
      const { parts = [], offers = [] } = sectionOf(agent, stage) ?? {};
      return {
        parts: parts.map(({ role, text }) => ({
          role,
          cost: role === 'state' && stage.prompt ? countString(stage.prompt) : count(text),
        })),
        offers: offers.map((offer) => price(agent, offer)),
      };
    };
  // By its text, so that a tool which has only moved is not read again.
  const knownOfShared = cachedByContent<JsonObject, { offers?: PricedOffer[] }>(() => ({}));
  const priceShared = (agent: Agent, stage: Stage, key: string): PricedOffer[] => {
    const tool = sharedToolWithKey(agent, stage, key);
    const known = tool ? knownOfShared(tool.node) : {};
    known.offers ??= sharedToolOffers(agent, stage, [key]).map((offer) => price(agent, offer));
    return known.offers;
  };
  const ofState = cachedPerStage(
    dialectOf,
    priced((_agent, stage) => stateSection(stage)),
  );
  const ofGlobal = cachedPerStage(titlesOf, priced(globalSection));
  const ofNode = sectionsFrom<PricedSection>({
    node: cachedPerStage(titlesOf, priced(nodeSection)),
    sharedTools: (agent, stage) => ({
      parts: [],
      offers: keysOfSharedTools(agent, stage).flatMap((key) => priceShared(agent, stage, key)),
    }),
    global: (agent, stage) => {
      const section = ofGlobal(agent, stage);
      return section.offers.length > 0 ? section : undefined;
    },
    flex: cachedPerStage(titlesOf, priced(flexSection)),
  });
  return {
    general: cachedPer((agent: Agent) => {
      const offers = [...generalOffers(agent).values()].map((offer) => price(agent, offer));
      return {
        prompt: agent.generalPrompt ? countString(agent.generalPrompt) : 0,
        offers: new Map(offers.map((offer) => [offer.name, offer])),
        tools: totalOf(offers),
      };
    }),
    sections: (agent: Agent, stage: Stage) =>
      agent.dialect.kind === 'flow' ? ofNode(agent, stage) : [ofState(agent, stage)],
  };
});

const keysOfSharedTools = cachedPerStage(dialectOf, (_agent, stage) => sharedToolKeys(stage));

function totalOf(offers: readonly PricedOffer[]): number {
  return sum(offers.map(({ cost }) => cost));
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
  return typeof value === 'string' ? value : writeJson(value);
}

function withoutFinalStop(text: string): string {
  return text.endsWith('.') ? text.slice(0, -1) : text;
}

function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, each) => total + each, 0);
}
