import type { Agent, Exit, Stage } from '../model/agent';
import { propertyOf, type JsonObject } from '../syntax/json-node';
import { contentSpan, type JsonString } from '../syntax/json-string';
import type { Span } from '../syntax/span';

/** The name without its quotes, unless that would leave nothing to underline. */
export function nameSpan(name: JsonString): Span {
  return name.value === '' ? name.span : contentSpan(name);
}

/** Where a finding about a whole state goes. */
export function stageSpan(stage: Stage): Span {
  const name = stage.label?.value ? stage.label : (stage.key ?? stage.label);
  return name ? nameSpan(name) : openingBrace(stage.node);
}

/** Where a finding about a whole exit goes. */
export function exitSpan({ node, key, destination }: Exit): Span {
  const name = key ?? destination;
  return name ? nameSpan(name) : openingBrace(node);
}

/** Where a finding about the states as a whole goes. */
export function stagesKeySpan({ node, stagesNode }: Agent): Span {
  const property = stagesNode && node.properties.find(({ value }) => value === stagesNode);
  return property?.key.span ?? openingBrace(node);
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
