import type { Agent, Edge, State } from '../model/agent';
import { toolsIn, transitionName } from '../model/states';
import type { Tool } from '../model/tool';
import type { JsonRecord } from '../syntax/json-node';
import type { JsonString } from '../syntax/json-string';
import { fillPlaceholders, type VariableLookup } from '../syntax/placeholders';
import { encloses, type Span } from '../syntax/span';
import { edgeArguments, toolArguments } from './argument-schema';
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
  | { readonly kind: 'move'; readonly edge: Edge; readonly destination: string }
  | { readonly kind: 'call'; readonly tool: Tool }
  | { readonly kind: 'end'; readonly tool: Tool };

export type Fill = (text: string) => string;

/** What the model sees in `state`, or with no state in a single-prompt agent. */
export function compose(
  agent: Agent,
  state: State | undefined,
  variables?: VariableLookup,
): ModelView {
  const fill: Fill = (text) => (variables ? fillPlaceholders(text, variables) : text);
  return {
    parts: [
      ...promptPart('general', agent.generalPrompt, fill),
      ...headingPart(state),
      ...promptPart('state', state?.prompt, fill),
    ],
    tools: offersIn(agent, state).map((offer) => describeOffer(offer, fill)),
  };
}

export function systemPrompt(view: ModelView): string {
  return view.parts.map((part) => part.text).join('\n\n');
}

export function offersIn(agent: Agent, state: State | undefined): Offer[] {
  const byName = new Map<string, Offer>();
  // A repeated name has its own finding. Sending it would only make the endpoint refuse the request.
  const add = (offer: Offer | undefined): void => {
    if (offer && !byName.has(offer.name)) {
      byName.set(offer.name, offer);
    }
  };
  for (const tool of toolsIn(agent, state)) {
    add(offerTool(tool, state && encloses(state.node.span, tool.node.span) ? 'state' : 'general'));
  }
  state?.edges.forEach((edge) => add(offerEdge(edge)));
  return [...byName.values()];
}

export function describeOffer(
  { name, scope, source, action }: Offer,
  fill: Fill = (text) => text,
): OfferedTool {
  const isMove = action.kind === 'move';
  return {
    name,
    functionName: functionNameFor(name),
    description: fill((isMove ? action.edge : action.tool).description?.value ?? ''),
    parameters: isMove ? edgeArguments(action.edge, fill) : toolArguments(action.tool, fill),
    scope,
    source,
    action,
  };
}

export function headingFor(stateName: string): string {
  return `## Current State: ${stateName}`;
}

function promptPart(
  role: PromptPart['role'],
  prompt: JsonString | undefined,
  fill: Fill,
): PromptPart[] {
  return prompt?.value ? [{ role, text: fill(prompt.value), source: prompt.span }] : [];
}

function headingPart(state: State | undefined): PromptPart[] {
  const name = state?.name;
  return name ? [{ role: 'heading', text: headingFor(name.value), source: name.span }] : [];
}

function offerTool(tool: Tool, scope: Offer['scope']): Offer | undefined {
  if (!tool.name?.value) {
    return undefined;
  }
  const action: Action = { kind: tool.effect.kind === 'end' ? 'end' : 'call', tool };
  return { name: tool.name.value, scope, source: tool.name.span, action };
}

function offerEdge(edge: Edge): Offer | undefined {
  if (!edge.destination?.value) {
    return undefined;
  }
  const { value: destination, span: source } = edge.destination;
  const action: Action = { kind: 'move', edge, destination };
  return { name: transitionName(destination), scope: 'edge', source, action };
}
