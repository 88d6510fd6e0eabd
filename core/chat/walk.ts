import { WAITING_LINE_ARGUMENT } from '../compose/argument-schema';
import type { OfferedTool, PromptPart } from '../compose/model-view';
import type { Agent } from '../model/agent';
import { catchUp } from '../runtime/log/file-changes';
import type { ModelReply } from '../runtime/replies/model-port';
import { prepareReply } from '../runtime/replies/prepare-reply';
import type { Run } from '../runtime/log/run';
import { titleOf } from '../runtime/log/node-names';
import { chosenMove, type Place } from '../runtime/routing/exits';
import { step } from '../runtime/log/step';
import { WALKER } from '../runtime/replies/walker';
import { writeJson } from '../syntax/exact-json';
import { isList, isRecord, type JsonRecord, type JsonValue } from '../syntax/json-node';
import type { WalkField, WalkOption, WalkReply, WalkStep } from './protocol';

/** What the model would be given for its next reply, for a person to answer. Nothing if a flow's file decides. */
export function walkStep(agent: Agent, before: Run, now: number): WalkStep | undefined {
  const run = catchUp(before, agent).reduce(step, before);
  const { view, place, task } = prepareReply(agent, run, now);
  if (place && !task) {
    return undefined;
  }
  const options = view.tools.map((tool) => optionOf(tool, place));
  const textOf = (...roles: readonly PromptPart['role'][]): string | undefined => {
    const texts = view.parts.filter(({ role }) => roles.includes(role)).map(({ text }) => text);
    return texts.length > 0 ? texts.join('\n\n') : undefined;
  };
  const isTool = ({ kind }: WalkOption): boolean => kind === 'call' || kind === 'end';
  return {
    id: stepId(run),
    state: place?.stage.title ?? run.state,
    task,
    generalPrompt: textOf('general'),
    statePrompt: textOf('flex', 'state', 'examples'),
    options: [...options.filter((option) => !isTool(option)), ...options.filter(isTool)],
  };
}

/** A flow's moves and choices leave no message. */
export function stepId({ messages, trail, visit }: Run): number {
  return 2 * (messages.length + trail.moveCount) + (visit.isJudged ? 1 : 0);
}

export function toModelReply({ text, call }: WalkReply): ModelReply {
  return { text, calls: call ? [{ id: '', ...call }] : [], model: WALKER };
}

const MOVE_KINDS = { exit: 'move', free: 'move', global: 'jump', back: 'back' } as const;

function optionOf(tool: OfferedTool, place: Place | undefined): WalkOption {
  const { name, functionName, description, parameters, action } = tool;
  const option = { functionName, description, fields: fieldsOf(parameters) };
  if (action.kind !== 'move') {
    return { ...option, kind: action.kind, label: name };
  }
  const to = place ? chosenMove(place, action, description)?.to : action.destination;
  return {
    ...option,
    kind: MOVE_KINDS[action.via],
    label: to ? titleOf(place?.run.nodes, to) : name,
  };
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
