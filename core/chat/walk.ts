import { WAITING_LINE_ARGUMENT } from '../compose/argument-schema';
import type { OfferedTool } from '../compose/model-view';
import type { Agent } from '../model/agent';
import { catchUp } from '../runtime/log/file-changes';
import type { ModelReply } from '../runtime/replies/model-port';
import { prepareReply } from '../runtime/replies/prepare-reply';
import type { Run } from '../runtime/log/run';
import { step } from '../runtime/log/step';
import { WALKER } from '../runtime/replies/walker';
import { writeJson } from '../syntax/exact-json';
import { isList, isRecord, type JsonRecord, type JsonValue } from '../syntax/json-node';
import type { WalkField, WalkOption, WalkReply, WalkStep } from './protocol';

/** What the model would be given for its next reply, for a person to answer. */
export function walkStep(agent: Agent, before: Run, now: number): WalkStep {
  const run = catchUp(before, agent).reduce(step, before);
  const { parts, tools } = prepareReply(agent, run, now).view;
  const options = tools.map(optionOf);
  return {
    id: stepId(run),
    state: run.state,
    generalPrompt: parts.find((part) => part.role === 'general')?.text,
    statePrompt: parts.find((part) => part.role === 'state')?.text,
    options: [
      ...options.filter((option) => option.kind === 'move'),
      ...options.filter((option) => option.kind !== 'move'),
    ],
  };
}

export function stepId(run: Run): number {
  return run.messages.length;
}

export function toModelReply({ text, call }: WalkReply): ModelReply {
  return { text, calls: call ? [{ id: '', ...call }] : [], model: WALKER };
}

function optionOf({
  name,
  functionName,
  description,
  parameters,
  action,
}: OfferedTool): WalkOption {
  const label = action.kind === 'move' ? (action.destination ?? name) : name;
  return { kind: action.kind, label, functionName, description, fields: fieldsOf(parameters) };
}

function fieldsOf({ properties, required }: JsonRecord): WalkField[] {
  const requiredNames = new Set(isList(required) ? required : []);
  return Object.entries(isRecord(properties) ? properties : {}).map(([name, property]) => {
    const { description, type, enum: listed } = isRecord(property) ? property : {};
    const types = isList(type) ? type : [type];
    const choices = types.includes('boolean') ? (listed ?? [true, false]) : listed;
    return {
      name,
      description: typeof description === 'string' ? description : '',
      isRequired: requiredNames.has(name) && name !== WAITING_LINE_ARGUMENT,
      kind: kindOf(types),
      choices: isList(choices) ? choices.map((choice) => writeJson(choice)) : undefined,
    };
  });
}

function kindOf(types: readonly (JsonValue | undefined)[]): WalkField['kind'] {
  if (types.includes('string')) {
    return 'text';
  }
  if (types.includes('number') || types.includes('integer')) {
    return 'number';
  }
  return types.includes('object') || types.includes('array') ? 'json' : 'text';
}
