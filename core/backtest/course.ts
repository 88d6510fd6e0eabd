import { offersIn } from '../compose/model-view';
import type { Agent } from '../model/agent';
import { stageById } from '../model/stages';
import type { ModelReplied, Task } from '../runtime/log/events';
import { next, type Run } from '../runtime/log/run';
import { step } from '../runtime/log/step';
import type { ModelReply } from '../runtime/replies/model-port';
import type { PreparedReply } from '../runtime/replies/prepare-reply';
import { resolveCalls } from '../runtime/replies/resolve-calls';
import { nextStep } from '../runtime/routing/next-step';
import { deedOf, moveTo, type Answer, type Deed } from './answer';

/** A logged moment, as one version of the file finds it. */
export interface Situation {
  readonly agent: Agent;
  readonly run: Run;
  readonly now: number;
  /** What the agent said then. It stands in wherever a model would have nothing to do but speak. */
  readonly words: string;
}

export type Course =
  /** `isForced` if no condition had a part in it: the node's own work, or its skip edge. */
  | { readonly answer: Answer; readonly isForced: boolean }
  /** The situation in which a model has to be asked. */
  | { readonly question: Situation; readonly task: Task | undefined };

/** Runs the file up to its first move or tool call, the end of the turn, or a model's choice. */
export function courseFrom(situation: Situation): Course {
  const { agent, run, now, words } = situation;
  const decided = nextStep(agent, run, now);
  switch (decided.type) {
    case 'moved':
      return doing([moveTo(decided.to)], decided.why.cause === 'skip');
    case 'node-called':
      return doing([{ kind: 'tool', name: decided.call.name }], true);
    case 'stayed':
      return doing([], false);
    case 'agent-said':
    case 'node-passed':
      return courseFrom({ ...situation, run: step(run, decided) });
    case 'ask':
      return hasChoice(situation, decided.task)
        ? { question: situation, task: decided.task }
        : afterWords(situation, {
            type: 'model-replied',
            task: decided.task,
            text: words,
            calls: [],
          });
  }
}

/** What comes of a model's reply. Its calls are only read: no tool runs. */
export function answerFrom(
  question: Situation,
  prepared: PreparedReply,
  reply: ModelReply,
): Answer {
  const { task, view } = prepared;
  const calls = resolveCalls(reply.calls, prepared, question.run);
  const deeds = calls.map((call) =>
    deedOf(
      call,
      view.tools.find(({ name }) => name === call.name),
    ),
  );
  // In a flow the move is judged first, so nothing else of its reply takes place.
  const move = task && deeds.find(({ kind }) => kind === 'move');
  if (deeds.length > 0) {
    return { words: reply.text, deeds: move ? [move] : deeds };
  }
  // An else edge or a skip edge may still lead on.
  const course = afterWords(question, { type: 'model-replied', task, text: reply.text, calls });
  return {
    words: task === 'choose' ? '' : reply.text,
    deeds: 'answer' in course ? course.answer.deeds : [],
  };
}

function afterWords(situation: Situation, reply: ModelReplied): Course {
  const run = step(situation.run, reply);
  return next(run).kind === 'reply' ? courseFrom({ ...situation, run }) : doing([], false);
}

function hasChoice({ agent, run }: Situation, task: Task | undefined): boolean {
  const stage = stageById(agent, run.state);
  if (task !== 'speak') {
    return task !== undefined || offersIn(agent, stage).length > 0;
  }
  return (
    stage?.work.kind === 'talk' &&
    offersIn(agent, stage).some(({ action }) => action.kind !== 'move')
  );
}

function doing(deeds: readonly Deed[], isForced: boolean): Course {
  return { answer: { words: '', deeds }, isForced };
}
