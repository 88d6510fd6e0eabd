import { KEYS } from '../dialects/keys';
import type { Agent, Stage } from '../model/agent';
import { isAbsentOrNull, propertyOf, propertySpan, valueAt } from '../syntax/json-node';
import type { Refusal } from '../syntax/refusal';
import type { Span } from '../syntax/span';
import { quote } from '../syntax/wording';
import { isBlocked, setProperty, type Change } from './change';

/** Writes a prompt where there is none, or `null`. Without a stage, it is the general prompt. */
export function addPrompt(
  agent: Agent,
  stage: Stage | undefined,
  text: string,
): readonly Change[] | Refusal {
  const { node } = stage ?? agent;
  const key = stage ? KEYS.statePrompt : agent.dialect.keys.generalPrompt;
  const before = stage
    ? [KEYS.tools, KEYS.edges]
    : [KEYS.generalTools, KEYS.startingState, KEYS.states];
  const changes = setProperty(node, key, text, before);
  return isAbsentOrNull(valueAt(node, key)) && !isBlocked(changes)
    ? changes
    : { reason: `${quote(key)} holds something other than text. Mend that in the file first.` };
}

/** The general prompt with its key, whatever its value is. */
export function placeOfGeneralPrompt({ node, dialect }: Agent): Span | undefined {
  const property = propertyOf(node, dialect.keys.generalPrompt);
  return property && propertySpan(property);
}
