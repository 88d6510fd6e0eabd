import type { Agent } from '../model/agent';
import { fileModel } from '../remote/model-names';
import type { ModelReply, ModelRequest } from '../runtime/replies/model-port';
import { prepareReply } from '../runtime/replies/prepare-reply';
import { writeJson } from '../syntax/exact-json';
import type { Answer } from './answer';
import { answerFrom, courseFrom } from './course';
import type { Comparison, Occasion } from './findings';
import type { Moment } from './moments';
import type { Retrace } from './retrace';

/** A moment that at least one version leaves to a model. */
export interface OpenMoment {
  readonly occasion: Occasion;
  readonly moment: Moment;
  readonly logged: Answer;
  readonly now: Retrace;
  readonly base: Retrace | undefined;
}

/** The requests that settle one moment. */
export interface Inquiry {
  readonly occasion: Occasion;
  /** One, or two if the versions ask different things. */
  readonly questions: readonly Question[];
  readonly settle: (ask: (question: Question) => Promise<ModelReply>) => Promise<Comparison>;
}

export interface Question {
  readonly agent: Agent;
  readonly request: ModelRequest;
}

export function inquiryAt(open: OpenMoment, isModelChosen: boolean): Inquiry {
  const { occasion, moment, logged } = open;
  const questions: Question[] = [];
  const answererFor = (version: Retrace) => {
    const course = courseFrom(version.wholeSituationAt(moment));
    if ('answer' in course) {
      return () => course.answer;
    }
    const { agent, run, now } = course.question;
    const prepared = prepareReply(agent, run, now);
    const own = { agent, request: prepared.request };
    const twin = questions.find((each) => keyOf(each, isModelChosen) === keyOf(own, isModelChosen));
    const index = twin ? questions.indexOf(twin) : questions.push(own) - 1;
    return (replies: readonly ModelReply[]) =>
      answerFrom(course.question, prepared, replies[index] ?? { text: '', calls: [] });
  };
  const [now, base] = [answererFor(open.now), open.base && answererFor(open.base)];
  return {
    occasion,
    questions,
    async settle(ask) {
      const replies: ModelReply[] = [];
      for (const question of questions) {
        replies.push(await ask(question));
      }
      return { ...occasion, logged, base: base?.(replies), now: now(replies), hasAskedModel: true };
    },
  };
}

function keyOf({ agent, request }: Question, isModelChosen: boolean): string {
  const model = isModelChosen ? null : (request.model ?? fileModel(agent));
  return writeJson([model, { ...request, model: undefined }]);
}
