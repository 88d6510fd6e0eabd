import type { Exit, StageId } from '../model/agent';
import type { Tool } from '../model/tool';
import type { JsonRecord } from '../syntax/json-node';
import type { Span } from '../syntax/span';
import { exitArguments, toolArguments } from './argument-schema';
import { fillFrom, type Fill } from './fill';
import { functionNameFor } from './function-name';

/** A tool or a move that the model can call. */
export interface Offer {
  /** What the platform and its transcripts call the tool. */
  readonly name: string;
  readonly description: string;
  readonly scope: 'general' | 'state' | 'edge';
  readonly source: Span;
  readonly action: Action;
}

export interface OfferedTool extends Offer {
  /** What goes to a model endpoint: the name, or an alias where endpoints would refuse that. */
  readonly functionName: string;
  /** A JSON Schema, without the constants that the platform fills in. */
  readonly parameters: JsonRecord;
}

export type Action =
  | MoveAction
  | { readonly kind: 'call'; readonly tool: Tool }
  | { readonly kind: 'end'; readonly tool: Tool };

export interface MoveAction {
  readonly kind: 'move';
  /** By an exit, to a global node, back from one, or freely in flex mode. */
  readonly via: 'exit' | 'global' | 'back' | 'free';
  readonly exit?: Exit;
  /** Absent for a way back, whose end only a run knows. */
  readonly destination?: StageId;
}

export function describeOffer(offer: Offer, fill: Fill = fillFrom()): OfferedTool {
  const { name, description, action } = offer;
  return {
    ...offer,
    functionName: functionNameFor(name),
    description: fill(description),
    parameters: argumentsOf(action, fill),
  };
}

export function argumentsOf(action: Action, fill: Fill = fillFrom()): JsonRecord {
  return action.kind === 'move'
    ? exitArguments(action.exit, fill)
    : toolArguments(action.tool, fill);
}

/** Only a node that is its own tool needs to be given a name. */
export function offerTool(
  tool: Tool,
  scope: Offer['scope'],
  name = tool.name?.value,
): Offer | undefined {
  if (!name) {
    return undefined;
  }
  const action: Action = { kind: tool.effect.kind === 'end' ? 'end' : 'call', tool };
  const source = (tool.name ?? tool.node).span;
  return { name, description: tool.description?.value ?? '', scope, source, action };
}

/** A repeat has its own finding, and sending it would make the endpoint refuse the request. */
export function firstOfEachName<Each extends Pick<Offer, 'name'>>(
  offers: readonly (Each | undefined)[],
): Map<string, Each> {
  const byName = new Map<string, Each>();
  for (const offer of offers) {
    if (offer && !byName.has(offer.name)) {
      byName.set(offer.name, offer);
    }
  }
  return byName;
}
