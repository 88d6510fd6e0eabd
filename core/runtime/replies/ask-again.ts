import type { Ports } from '../drive';
import type { ResolvedCall, RunEvent } from '../log/events';
import { catchUp } from '../log/file-changes';
import { messageOf, untilAborted } from '../interruption';
import { prepareReply } from './prepare-reply';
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
  /** `stayed` is a reply with no call. A reply with several calls counts once for each tool. */
  readonly kind: 'stayed' | 'move' | 'tool' | 'refused';
  /** The state that the model stayed in or moved to, or the tool. */
  readonly name: string;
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
  const run = catchUp(before, agent).reduce(step, before);
  // With the first reply's time, two tallies differ in nothing but the file.
  const original = events.slice(index).find((event) => event.type === 'model-replied');
  const prepared = prepareReply(agent, run, original?.exchange?.at ?? clock());
  const stayed: Choice = { kind: 'stayed', name: run.state ?? '' };
  const exits = prepared.view.tools.flatMap(({ action }): Choice[] =>
    action.kind === 'move' ? [{ kind: 'move', name: action.destination ?? '' }] : [],
  );
  const outcomes = [stayed, ...exits].map((choice) => ({ ...choice, count: 0 }));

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

function choiceOf({ name, effect, call }: ResolvedCall): Choice {
  switch (effect.kind) {
    case 'move':
      return { kind: 'move', name: effect.destination, example: call.arguments };
    case 'refuse':
      return { kind: 'refused', name, example: effect.reason };
    default:
      return { kind: 'tool', name, example: call.arguments };
  }
}

function count(tally: Tally, choices: readonly Choice[]): Tally {
  const keyOf = ({ kind, name }: Choice): string => `${kind} ${name}`;
  const outcomes = new Map(tally.outcomes.map((outcome) => [keyOf(outcome), outcome]));
  for (const [key, choice] of new Map(choices.map((each) => [keyOf(each), each]))) {
    const earlier = outcomes.get(key);
    outcomes.set(key, { ...choice, ...earlier, count: (earlier?.count ?? 0) + 1 });
  }
  return { ...tally, answered: tally.answered + 1, outcomes: [...outcomes.values()] };
}
