import { FLOW_KEYS, KEYS } from '../dialects/keys';
import { stageKeysOf } from '../dialects/stage-keys';
import type { Agent, Stage } from '../model/agent';
import {
  isAbsentOrNull,
  objectAt,
  propertyOf,
  propertySpan,
  valueAt,
  type JsonObject,
} from '../syntax/json-node';
import type { Refusal } from '../syntax/refusal';
import type { Span } from '../syntax/span';
import { quote } from '../syntax/wording';
import { isBlocked, setProperty, type Change, type NewValue } from './change';

/** Whether it has a prompt, or could use one. A node that only runs something does not. */
export function takesPrompt({ prompt, speech }: Stage): boolean {
  return prompt !== undefined || speech !== 'none';
}

/** Writes a prompt where there is none, or `null`. Without a stage, it is the general prompt. */
export function addPrompt(
  agent: Agent,
  stage: Stage | undefined,
  text: string,
): readonly Change[] | Refusal {
  if (!stage) {
    const { start, list } = stageKeysOf(agent);
    const before = [KEYS.generalTools, start, list];
    return fillIn(agent.node, agent.dialect.keys.generalPrompt, text, before);
  }
  const before = [KEYS.tools, KEYS.edges];
  if (agent.dialect.kind === 'states') {
    return fillIn(stage.node, KEYS.statePrompt, text, before);
  }
  if (!takesPrompt(stage)) {
    return { reason: whyNoPrompt(stage) };
  }
  const instruction = objectAt(stage.node, FLOW_KEYS.instruction);
  return instruction
    ? fillIn(instruction, 'text', text, [])
    : fillIn(stage.node, FLOW_KEYS.instruction, { type: 'prompt', text }, [
        ...before,
        FLOW_KEYS.position,
      ]);
}

export function whyNoPrompt({ title }: Stage): string {
  return `The node ${quote(title)} says nothing, so it has no prompt.`;
}

/** The general prompt with its key, whatever its value is. */
export function placeOfGeneralPrompt({ node, dialect }: Agent): Span | undefined {
  const property = propertyOf(node, dialect.keys.generalPrompt);
  return property && propertySpan(property);
}

function fillIn(
  object: JsonObject,
  key: string,
  value: NewValue,
  before: readonly string[],
): readonly Change[] | Refusal {
  const changes = setProperty(object, key, value, before);
  const expected = typeof value === 'string' ? 'text' : 'an object';
  return isAbsentOrNull(valueAt(object, key)) && !isBlocked(changes)
    ? changes
    : {
        reason: `${quote(key)} holds something other than ${expected}. Mend that in the file first.`,
      };
}
