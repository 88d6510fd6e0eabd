import type { Agent, Exit, Stage, StageId } from '../model/agent';
import type { Dialect } from '../model/dialect';
import { transitionName } from '../model/stages';
import type { Tool } from '../model/tool';
import { cachedPer } from '../syntax/cached';
import type { JsonRecord } from '../syntax/json-node';
import type { JsonString } from '../syntax/json-string';
import { fillPlaceholders, type VariableLookup } from '../syntax/placeholders';
import type { Span } from '../syntax/span';
import { exitArguments, toolArguments } from './argument-schema';
import { functionNameFor } from './function-name';

/** Everything that the model is given in one state, the conversation aside. */
export interface ModelView {
  /** The system prompt, in the pieces that `systemPrompt` joins. */
  readonly parts: readonly PromptPart[];
  readonly tools: readonly OfferedTool[];
}

export interface PromptPart {
  readonly role: 'general' | 'heading' | 'state';
  readonly text: string;
  readonly source: Span;
}

/** A tool or an edge that the model can call. */
export interface Offer {
  /** What the platform and its transcripts call the tool. */
  readonly name: string;
  readonly scope: 'general' | 'state' | 'edge';
  readonly source: Span;
  readonly action: Action;
}

export interface OfferedTool extends Offer {
  /** What goes to a model endpoint: the name, or an alias where endpoints would refuse that. */
  readonly functionName: string;
  readonly description: string;
  /** A JSON Schema, without the constants that the platform fills in. */
  readonly parameters: JsonRecord;
}

export type Action =
  | { readonly kind: 'move'; readonly exit: Exit; readonly destination: StageId }
  | { readonly kind: 'call'; readonly tool: Tool }
  | { readonly kind: 'end'; readonly tool: Tool };

export type Fill = (text: string) => string;

/** What the model sees in `state`, or with no state in a single-prompt agent. */
export function compose(
  agent: Agent,
  stage: Stage | undefined,
  variables?: VariableLookup,
): ModelView {
  const fill: Fill = (text) => (variables ? fillPlaceholders(text, variables) : text);
  return {
    parts: [
      ...promptPart('general', agent.generalPrompt, fill),
      ...headingPart(stage),
      ...promptPart('state', stage?.prompt, fill),
    ],
    tools: offersIn(agent, stage).map((offer) => describeOffer(offer, fill)),
  };
}

export function systemPrompt(view: ModelView): string {
  return view.parts.map((part) => part.text).join('\n\n');
}

export function offersIn(agent: Agent, stage: Stage | undefined): Offer[] {
  const general = generalOffers(agent);
  const { replaced, added } = layOver(agent.dialect, general, stage ? ownOffers(stage) : []);
  return [...[...general.values()].filter((offer) => !replaced.has(offer)), ...added];
}

/** By name. A repeat has its own finding, and sending it would make the endpoint refuse the request. */
export const generalOffers = cachedPer((agent: Agent): ReadonlyMap<string, Offer> =>
  firstOfEachName(agent.generalTools.map((tool) => offerTool(tool, 'general'))),
);

export function ownOffers({ tools, exits }: Stage): Offer[] {
  const offers = [...tools.map((tool) => offerTool(tool, 'state')), ...exits.map(offerExit)];
  return [...firstOfEachName(offers).values()];
}

/** Which general offers a stage's own ones replace, and which of its own the model gets. */
export function layOver<Each extends Pick<Offer, 'name' | 'scope'>>(
  dialect: Dialect,
  general: ReadonlyMap<string, Each>,
  own: readonly Each[],
): { replaced: ReadonlySet<Each>; added: Each[] } {
  const replaces = ({ scope }: Each) => scope === 'state' && dialect.stateToolsReplaceGeneralTools;
  const added = own.filter((offer) => replaces(offer) || !general.has(offer.name));
  return { replaced: new Set(added.flatMap(({ name }) => general.get(name) ?? [])), added };
}

export function describeOffer(
  { name, scope, source, action }: Offer,
  fill: Fill = (text) => text,
): OfferedTool {
  const isMove = action.kind === 'move';
  return {
    name,
    functionName: functionNameFor(name),
    description: fill((isMove ? action.exit : action.tool).description?.value ?? ''),
    parameters: isMove ? exitArguments(action.exit, fill) : toolArguments(action.tool, fill),
    scope,
    source,
    action,
  };
}

export function headingFor(stateName: string): string {
  return `## Current State: ${stateName}`;
}

function firstOfEachName(offers: readonly (Offer | undefined)[]): Map<string, Offer> {
  const byName = new Map<string, Offer>();
  for (const offer of offers) {
    if (offer && !byName.has(offer.name)) {
      byName.set(offer.name, offer);
    }
  }
  return byName;
}

function promptPart(
  role: PromptPart['role'],
  prompt: JsonString | undefined,
  fill: Fill,
): PromptPart[] {
  return prompt?.value ? [{ role, text: fill(prompt.value), source: prompt.span }] : [];
}

function headingPart(stage: Stage | undefined): PromptPart[] {
  const name = stage?.label;
  return name ? [{ role: 'heading', text: headingFor(name.value), source: name.span }] : [];
}

function offerTool(tool: Tool, scope: Offer['scope']): Offer | undefined {
  if (!tool.name?.value) {
    return undefined;
  }
  const action: Action = { kind: tool.effect.kind === 'end' ? 'end' : 'call', tool };
  return { name: tool.name.value, scope, source: tool.name.span, action };
}

function offerExit(exit: Exit): Offer | undefined {
  const { to: destination } = exit;
  const source = exit.destination?.span;
  if (!destination || !source) {
    return undefined;
  }
  const action: Action = { kind: 'move', exit, destination };
  return { name: transitionName(destination), scope: 'edge', source, action };
}
