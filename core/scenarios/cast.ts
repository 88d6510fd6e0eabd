import { untilAborted } from '../runtime/interruption';
import type { ModelPort, ModelReply, ModelRequest } from '../runtime/replies/model-port';
import type { Run } from '../runtime/log/run';
import type { JsonString } from '../syntax/json-string';
import type { Verdict } from '../testfiles/recording';
import { judge } from './judge';
import { simulatedCaller } from './simulated-caller';

/** The parts of a scenario that models play, live or from a recording. Each may throw a `Halt`. */
export interface Cast {
  reply(run: Run, request: ModelRequest): Promise<ModelReply>;
  /** What a simulated caller says next. Nothing once they have hung up. */
  callerLine(run: Run): Promise<string | undefined>;
  judge(run: Run, metric: JsonString): Promise<Verdict>;
  /** Told when the agent has finished a turn. */
  afterTurn?(run: Run): void;
  /** Told when the caller is about to speak. */
  beforeTurn?(run: Run): void;
}

export function liveCast(model: ModelPort, userPrompt: string, signal: AbortSignal): Cast {
  const ask = (request: ModelRequest): Promise<ModelReply> =>
    untilAborted(signal, () => model.reply(request, { signal }));
  return {
    reply: (_run, request) => ask(request),
    callerLine: simulatedCaller(ask, userPrompt),
    judge: (run, metric) => judge(ask, run, metric),
  };
}

/** Plays no part, and notes whether it was asked to. */
export class AbsentCast implements Cast {
  wasAsked = false;

  readonly reply = (): Promise<never> => {
    this.wasAsked = true;
    return Promise.reject(new Error('There is no model to ask.'));
  };

  readonly callerLine = this.reply;
  readonly judge = this.reply;
}
