import { KEYS } from '../dialects/keys';
import type { Agent, Stage } from '../model/agent';
import { propertyOf, type JsonObject } from '../syntax/json-node';
import { contentSpan, type JsonString } from '../syntax/json-string';
import type { Span } from '../syntax/span';

/** The name without its quotes, unless that would leave nothing to underline. */
export function nameSpan(name: JsonString): Span {
  return name.value === '' ? name.span : contentSpan(name);
}

/** Where a finding about a whole state goes. */
export function stageSpan(stage: Stage): Span {
  return stage.label ? nameSpan(stage.label) : openingBrace(stage.node);
}

/** Where a finding about the states as a whole goes. */
export function stagesKeySpan(agent: Agent): Span {
  return keySpan(agent.node, KEYS.states);
}

export function generalPromptKeySpan(agent: Agent): Span {
  return keySpan(agent.node, agent.dialect.keys.generalPrompt);
}

export function keySpan(node: JsonObject, key: string): Span {
  return propertyOf(node, key)?.key.span ?? openingBrace(node);
}

function openingBrace({ span }: JsonObject): Span {
  return { start: span.start, end: span.start + 1 };
}
