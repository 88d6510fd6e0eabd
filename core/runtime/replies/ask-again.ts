import type { Agent } from '../../model/agent';
import type { Ports } from '../drive';
import type { ResolvedCall, RunEvent } from '../log/events';
import { catchUp } from '../log/file-changes';
import { messageOf, untilAborted } from '../interruption';
import { titleOf } from '../log/node-names';
import { next, timeIn, type Run } from '../log/run';
import { chosenMove } from '../routing/exits';
import { runawayIn } from '../routing/loops';
import { nextStep } from '../routing/next-step';
import { prepareReply, type PreparedReply } from './prepare-reply';
import { resolveCalls } from './resolve-calls';
import { runOf, step } from '../log/step';

/** What the model did when it was asked the same thing several times. */
export interface Tally {
  readonly times: number;
  /** Less than `times` while it runs, and after a cancel or a failure. */
  readonly answered: number;
  /** Staying and each exit, taken or not, then the tools that were called. */
  readonly outcomes: readonly Outcome[];
  readonly failure?: string;
  /** Why the model keeps the round waiting, while it does. */
  readonly wait?: string;
}

export interface Outcome {
  /** `stayed` is a reply with no call, and `none` one where only a move was asked for. A reply with several calls counts once for each tool. */
  readonly kind: 'stayed' | 'none' | 'move' | 'tool' | 'refused';
  /** The state that the model stayed in or moved to, or the tool. */
  readonly name: string;
  /** What people call a flow's node. Two ways to one node each have their condition after it. */
  readonly label?: string;
  readonly count: number;
  /** The words or the arguments of the first such reply. */
  readonly example?: string;
}

export interface AskAgainOptions {
  readonly times: number;
  readonly signal?: AbortSignal;
  readonly onProgress?: (tally: Tally) => void;
}

type Choice = Omit<Outcome, 'count'>;

/**
 * Asks for the reply at `index`, or for the one to the caller's line there, with today's file.
 * Replies are only counted: no tool runs and the log stays as it is.
 */
export async function askAgain(
  events: readonly RunEvent[],
  index: number,
  { agent: currentAgent, model, clock = Date.now }: Pick<Ports, 'agent' | 'model' | 'clock'>,
  { times, signal = new AbortController().signal, onProgress }: AskAgainOptions,
): Promise<Tally> {
  const agent = await currentAgent();
  if ('reason' in agent) {
    return { times, answered: 0, outcomes: [], failure: agent.reason };
  }
  const before = runOf(events.slice(0, index + (events[index]?.type === 'model-replied' ? 0 : 1)));
  // With the first reply's time, two tallies differ in nothing but the file.
  const original = events.slice(index).find((event) => event.type === 'model-replied');
  const now = original?.exchange?.at ?? timeIn(before, clock);
  const run = upToModel(agent, catchUp(before, agent).reduce(step, before), now);
  if (!run) {
    return {
      times,
      answered: 0,
      outcomes: [],
      failure: 'The file now decides this without a model.',
    };
  }
  const prepared = prepareReply(agent, run, now);
  const stayed = stayingIn(prepared, run);
  const exits = movesIn(prepared, run);
  const choiceOf = (call: ResolvedCall): Choice => {
    const move = call.effect.kind === 'move' ? exits.get(call.name) : undefined;
    return move ? { ...move, example: call.call.arguments } : choiceOfTool(call);
  };
  const offered = prepared.task === 'arguments' ? [] : [stayed, ...exits.values()];
  const outcomes = offered.map((choice) => ({ ...choice, count: 0 }));

  let tally: Tally = { times, answered: 0, outcomes };
  const onWait = (wait: string | undefined): void => {
    if (!signal.aborted) {
      onProgress?.({ ...tally, wait });
    }
  };
  while (tally.answered < times) {
    try {
      const reply = await untilAborted(signal, () =>
        model.reply(prepared.request, { signal, onWait }),
      );
      const choices = resolveCalls(reply.calls, prepared, run).map(choiceOf);
      tally = count(tally, choices.length > 0 ? choices : [{ ...stayed, example: reply.text }]);
    } catch (error) {
      return signal.aborted ? tally : { ...tally, failure: messageOf(error) };
    }
    onProgress?.(tally);
  }
  return tally;
}

/** The run once a flow's file has decided what it can. Nothing if no request comes before a tool or the caller. */
function upToModel(agent: Agent, from: Run, now: number): Run | undefined {
  let run = from;
  for (;;) {
    const decided = nextStep(agent, run, now);
    if (decided.type === 'ask') {
      return run;
    }
    run = step(run, decided);
    if (next(run).kind !== 'reply' || runawayIn(run)) {
      return undefined;
    }
  }
}

function stayingIn({ task, place }: PreparedReply, { state }: Run): Choice {
  const kind = task === 'choose' ? 'none' : 'stayed';
  return { kind, name: state ?? '', label: place?.stage.title };
}

/** By the name of the function that makes each. */
function movesIn({ view, place }: PreparedReply, { nodes }: Run): Map<string, Choice> {
  const moves = view.tools.flatMap(({ name, action, description }) => {
    const isMove = action.kind === 'move';
    const to = isMove && (place ? chosenMove(place, action, description)?.to : action.destination);
    return to ? { name, to, description, title: titleOf(nodes, to) } : [];
  });
  return new Map(
    moves.map(({ name, to, description, title }) => {
      const hasTwin = moves.some((other) => other.title === title && other.name !== name);
      const label = place && (hasTwin ? `${title} (${description})` : title);
      return [name, { kind: 'move', name: to, label }];
    }),
  );
}

function choiceOfTool({ name, effect, call }: ResolvedCall): Choice {
  return effect.kind === 'refuse'
    ? { kind: 'refused', name, example: effect.reason }
    : { kind: 'tool', name, example: call.arguments };
}

function count(tally: Tally, choices: readonly Choice[]): Tally {
  const keyOf = ({ kind, name, label = '' }: Choice): string => `${kind} ${name} ${label}`;
  const outcomes = new Map(tally.outcomes.map((outcome) => [keyOf(outcome), outcome]));
  for (const [key, choice] of new Map(choices.map((each) => [keyOf(each), each]))) {
    const earlier = outcomes.get(key);
    outcomes.set(key, { ...choice, ...earlier, count: (earlier?.count ?? 0) + 1 });
  }
  return { ...tally, answered: tally.answered + 1, outcomes: [...outcomes.values()] };
}
