import { fillFrom } from '../../compose/fill';
import { compose, systemPrompt, type ModelView, type OfferedTool } from '../../compose/model-view';
import type { Agent } from '../../model/agent';
import { toolOfNode } from '../../model/node-tool';
import { stageById } from '../../model/stages';
import { writeJson } from '../../syntax/exact-json';
import {
  isVariableName,
  scanPlaceholders,
  withNested,
  type VariableLookup,
} from '../../syntax/placeholders';
import type { Briefing, Task } from '../log/events';
import type { Run } from '../log/run';
import { abandonCalls } from '../log/settle-calls';
import { isOpen, type Place } from '../routing/exits';
import { nextStep, placeOf } from '../routing/next-step';
import { offerOfNode } from '../routing/node-call';
import { variableLookup } from '../variables/variables';
import type { ModelMessage, ModelRequest } from './model-port';

/** What the model is asked next, and what its answer is read against. */
export interface PreparedReply {
  readonly agent: Agent;
  /** With only the functions that the request offers. */
  readonly view: ModelView;
  readonly lookup: VariableLookup;
  /** Both are absent outside a flow. */
  readonly place?: Place;
  readonly task?: Task;
  readonly briefing: Briefing;
  readonly request: ModelRequest;
  /** The variables that the request holds as `{{name}}`. */
  readonly unfilled: readonly string[];
}

/** What ends the system prompt. The platform does not publish how it asks. */
const REQUESTS: Readonly<Record<Task, string | undefined>> = {
  speak: undefined,
  turn: "If the condition in a function's description holds now, call that function and say nothing. Otherwise reply to the caller.",
  choose:
    "Do not reply to the caller. If the condition in a function's description holds now, call that function. Otherwise answer NONE.",
  arguments: 'Do not reply to the caller. Call the function, with arguments from the conversation.',
};

export function prepareReply(agent: Agent, run: Run, now: number): PreparedReply {
  const lookup = variableLookup(agent, run, now);
  const unset = new Set<string>();
  const noting: VariableLookup = (name) => {
    const value = lookup(name);
    if (value === undefined) {
      unset.add(name);
    }
    return value;
  };
  const stage = stageById(agent, run.state);
  const whole = compose(agent, stage, noting);
  const place = placeOf(agent, run, now);
  const step = nextStep(agent, run, now);
  const task = step.type === 'ask' ? step.task : undefined;
  const view = place && task ? { ...whole, tools: toolsFor(task, place, whole) } : whole;
  const briefing = {
    system: [systemPrompt(view), task && REQUESTS[task]].filter(Boolean).join('\n\n'),
    tools: view.tools.map(({ functionName, description, parameters }) => ({
      name: functionName,
      description,
      parameters,
    })),
    temperature: agent.temperature,
    ...(stage?.model !== undefined && { model: stage.model }),
    ...(task === 'arguments' && { mustCall: true }),
  };
  const request = { ...briefing, messages: historyOf(run) };
  const unfilled = [...unset].filter(isVariableName);
  return {
    agent,
    view,
    lookup,
    place,
    task,
    briefing,
    request,
    unfilled: task ? unfilled.filter(isLeftIn(briefing)) : unfilled,
  };
}

function toolsFor(task: Task, place: Place, { tools }: ModelView): OfferedTool[] {
  const { agent, stage, lookup } = place;
  const moves = tools.filter(({ action }) => action.kind === 'move' && isOpen(place, action));
  const calls = tools.filter(({ action }) => action.kind !== 'move');
  switch (task) {
    case 'speak':
      return stage.work.kind === 'talk' ? calls : [];
    case 'turn':
      return [...calls, ...moves];
    case 'choose':
      return moves;
    case 'arguments': {
      const tool = toolOfNode(agent, stage);
      const offer = tool && offerOfNode(tool, fillFrom(lookup));
      return offer ? [offer] : [];
    }
  }
}

/** A name may stand only in functions that the request leaves out. */
function isLeftIn({ system, tools }: Briefing): (name: string) => boolean {
  const texts = [system, ...tools.map((tool) => writeJson(tool))];
  const placeholders = texts.flatMap((text) => withNested(scanPlaceholders(text).placeholders));
  return (name) => placeholders.some((placeholder) => placeholder.name === name);
}

/** A node that does not wait for its tool chooses its exit without the result. */
function historyOf(run: Run): readonly ModelMessage[] {
  const { messages } = abandonCalls(run);
  const last = messages.at(-1);
  return run.visit.withheld && last?.role === 'tool'
    ? messages.with(-1, { ...last, text: 'The tool is still running.' })
    : messages;
}
