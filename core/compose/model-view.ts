import type { Agent, Edge, State } from '../model/agent';
import { toolsIn, transitionName } from '../model/states';
import type { Tool } from '../model/tool';
import type { JsonRecord } from '../syntax/json-node';
import type { JsonString } from '../syntax/json-string';
import { fillPlaceholders, type VariableLookup } from '../syntax/placeholders';
import type { Span } from '../syntax/span';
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

export interface OfferedTool {
  /** What the platform and its transcripts call the tool. */
  readonly name: string;
  /** What goes to a model endpoint: the name, or an alias where endpoints would refuse that. */
  readonly functionName: string;
  readonly description: string;
  /** A JSON Schema, without the constants that the platform fills in. */
  readonly parameters: JsonRecord;
  readonly scope: 'general' | 'state' | 'edge';
  readonly source: Span;
  readonly action: Action;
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
  const stateTools = new Set(state?.tools);
  const tools = toolsIn(agent, state).flatMap((tool) =>
    offerTool(tool, stateTools.has(tool) ? 'state' : 'general', fill),
  );
  const transitions = (state?.edges ?? []).flatMap((edge) => offerEdge(edge, fill));
  return {
    parts: [
      ...promptPart('general', agent.generalPrompt, fill),
      ...headingPart(state),
      ...promptPart('state', state?.prompt, fill),
    ],
    tools: firstOfEachName([...tools, ...transitions]),
  };
}

export function systemPrompt(view: ModelView): string {
  return view.parts.map((part) => part.text).join('\n\n');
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
  return name
    ? [{ role: 'heading', text: `## Current State: ${name.value}`, source: name.span }]
    : [];
}

function offerTool(tool: Tool, scope: OfferedTool['scope'], fill: Fill): OfferedTool | [] {
  if (!tool.name?.value) {
    return [];
  }
  return {
    name: tool.name.value,
    functionName: functionNameFor(tool.name.value),
    description: fill(tool.description?.value ?? ''),
    parameters: toolArguments(tool, fill),
    scope,
    source: tool.name.span,
    action: { kind: tool.effect.kind === 'end' ? 'end' : 'call', tool },
  };
}

function offerEdge(edge: Edge, fill: Fill): OfferedTool | [] {
  if (!edge.destination?.value) {
    return [];
  }
  const name = transitionName(edge.destination.value);
  return {
    name,
    functionName: functionNameFor(name),
    description: fill(edge.description?.value ?? ''),
    parameters: edgeArguments(edge, fill),
    scope: 'edge',
    source: edge.destination.span,
    action: { kind: 'move', edge, destination: edge.destination.value },
  };
}

// A repeated name has its own finding. Sending it would only make the endpoint refuse the request.
function firstOfEachName(tools: readonly OfferedTool[]): OfferedTool[] {
  const byName = new Map<string, OfferedTool>();
  for (const tool of tools) {
    if (!byName.has(tool.name)) {
      byName.set(tool.name, tool);
    }
  }
  return [...byName.values()];
}
