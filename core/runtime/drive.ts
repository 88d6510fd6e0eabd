import type { Agent } from '../model/agent';
import { writeJson } from '../syntax/exact-json';
import type { Refusal } from '../syntax/refusal';
import type { Conversation } from './conversation';
import { isSpoken, type Failed, type ModelReplied } from './log/events';
import { catchUp } from './log/file-changes';
import { latestBriefing } from './replies/inspect';
import { messageOf, untilAborted } from './interruption';
import type { ModelPort, ModelReply, ModelRequest, ReplyOptions } from './replies/model-port';
import { prepareReply } from './replies/prepare-reply';
import { resolveCalls } from './replies/resolve-calls';
import { next, timeIn, type Run } from './log/run';
import { runawayIn } from './routing/loops';
import { nextStep, type Step } from './routing/next-step';
import { invocationOf, runTool } from './tools/run-tool';
import { unlessSilence } from './replies/speech';
import type { ToolPort } from './tools/tool-port';
import type { Clock } from './variables/variables';

export interface Ports {
  /** The file as it is now, or why it cannot be run. Asked anew for each reply and each tool. */
  readonly agent: () => Agent | Refusal | Promise<Agent | Refusal>;
  readonly model: ModelPort;
  /** Asked in order. If none answers, a custom tool is not run and any other is simulated. */
  readonly tools?: readonly ToolPort[];
  /** Gives the caller's next line, or nothing to leave the run waiting for one. */
  readonly caller?: (run: Run) => string | undefined | Promise<string | undefined>;
  readonly clock?: Clock;
}

export interface DriveOptions {
  readonly signal?: AbortSignal;
  /** Gets the text of the reply that is under way, piece by piece. */
  readonly onText?: (piece: string) => void;
  /** Gets the reason while the model keeps the run waiting, and nothing once that is over. */
  readonly onWait?: ReplyOptions['onWait'];
  /** The most replies between two lines of the caller. */
  readonly maxSteps?: number;
}

const DEFAULT_MAX_STEPS = 10;

/**
 * Does the pending work until the call ends, fails, is stopped or lacks a line from the caller.
 * What goes wrong with the file, the model or a tool becomes a `failed` event.
 */
export async function drive(
  conversation: Conversation,
  ports: Ports,
  options: DriveOptions = {},
): Promise<Run> {
  for (;;) {
    const { kind } = next(conversation.run);
    if (kind === 'ended') {
      return conversation.run;
    }
    if (kind === 'caller') {
      const text = await ports.caller?.(conversation.run);
      if (text === undefined) {
        return conversation.run;
      }
      conversation.append({ type: 'caller-said', text });
      continue;
    }
    const failure = await advance(conversation, ports, options);
    if (failure) {
      conversation.append({ type: 'failed', ...failure });
      return conversation.run;
    }
  }
}

/** Gets one reply, one tool's result or one decision of a flow's file. */
async function advance(
  conversation: Conversation,
  { agent: currentAgent, model, tools = [], clock = Date.now }: Ports,
  {
    signal = new AbortController().signal,
    onText,
    onWait,
    maxSteps = DEFAULT_MAX_STEPS,
  }: DriveOptions,
): Promise<Omit<Failed, 'type'> | undefined> {
  const work = next(conversation.run);
  const agent = await currentAgent();
  if ('reason' in agent) {
    return { cause: 'agent', message: agent.reason };
  }
  const now = timeIn(conversation.run, clock);
  let partialText: string | undefined;
  const stream = unlessSilence((piece) => {
    if (!signal.aborted) {
      partialText = (partialText ?? '') + piece;
      onText?.(piece);
    }
  });
  try {
    if (work.kind === 'tool') {
      const invocation = invocationOf(work, agent, conversation.run, now, (host) => {
        signal.throwIfAborted();
        conversation.append({ type: 'tool-sent', host });
      });
      conversation.append(await untilAborted(signal, () => runTool(invocation, tools, signal)));
    } else {
      catchUp(conversation.run, agent).forEach((event) => conversation.append(event));
      signal.throwIfAborted();
      const step = nextStep(agent, conversation.run, now);
      const message = limitReached(conversation.run, step, maxSteps);
      if (message !== undefined) {
        return { cause: 'step-limit', message };
      }
      if (step.type !== 'ask') {
        conversation.append(step);
        return undefined;
      }
      const onText = isSpoken(step.task) ? stream : undefined;
      const ask: Ask = (request) =>
        untilAborted(signal, () => model.reply(request, { signal, onText, onWait }));
      conversation.append(await getReply(conversation, agent, ask, now, clock));
    }
    return undefined;
  } catch (error) {
    const cause = work.kind === 'tool' ? 'tool' : 'model';
    return signal.aborted
      ? { cause: 'stopped', message: 'Stopped.', partialText }
      : { cause, message: messageOf(error), partialText };
  }
}

function limitReached(run: Run, step: Step, maxSteps: number): string | undefined {
  if (step.type === 'ask' && run.steps >= maxSteps) {
    return `Stopped at the limit of ${maxSteps} steps in one turn: the model kept calling tools or transitions and never waited for the caller.`;
  }
  return step.type === 'stayed' ? undefined : runawayIn(run);
}

type Ask = (request: ModelRequest) => Promise<ModelReply>;

async function getReply(
  { run, events }: Conversation,
  agent: Agent,
  ask: Ask,
  at: number,
  clock: Clock,
): Promise<ModelReplied> {
  const prepared = prepareReply(agent, run, at);
  const askedAt = clock();
  const { text, calls, ...details } = await ask(prepared.request);
  const { task, unfilled } = prepared;
  const briefing = writeJson(prepared.briefing);
  const isNew = briefing !== latestBriefing(events);
  return {
    type: 'model-replied',
    ...(task && { task }),
    text,
    calls: resolveCalls(calls, prepared, run),
    exchange: {
      ...details,
      at,
      durationMs: clock() - askedAt,
      unfilled,
      ...(isNew && { briefing }),
    },
  };
}
