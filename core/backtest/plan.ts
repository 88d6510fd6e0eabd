import { fingerprint } from '../compose/function-name';
import type { Agent, StageId } from '../model/agent';
import { stageById } from '../model/stages';
import { toolOfNode } from '../model/node-tool';
import type { CallLog } from '../runtime/transcripts/call-log';
import { wordingIn } from '../testfiles/view-fingerprint';
import type { Answer } from './answer';
import { courseFrom, type Course } from './course';
import { Findings, type Occasion } from './findings';
import { inquiryAt, type Inquiry, type OpenMoment } from './inquiry';
import { momentsIn, type Moment } from './moments';
import { Retrace } from './retrace';
import { Sample } from './sample';

export interface Scope {
  readonly agent: Agent;
  readonly base?: Agent;
  /** Only the moments in this stage. */
  readonly stage?: StageId;
  /** The most moments to put to a model. What the file decides is not limited. */
  readonly limit: number;
  /** Whether one model answers, whichever a file names. */
  readonly isModelChosen?: boolean;
}

export interface LoggedCall {
  readonly id: string;
  readonly file: string;
  readonly log: CallLog;
}

/** Takes calls one at a time, settles what needs no model, and picks what to ask. */
export class Planner {
  readonly findings = new Findings();
  readonly #sample: Sample<OpenMoment>;
  readonly #isReworded = new Map<StageId | undefined, boolean>();

  constructor(private readonly scope: Scope) {
    this.#sample = new Sample(scope.limit, ({ occasion }) =>
      this.findings.miss(occasion.call, 'limit'),
    );
  }

  add(call: LoggedCall): void {
    const { id, log } = call;
    const moments = momentsIn(log);
    if (!log.hasRoute) {
      const turns = moments.filter(({ follows }) => follows === 'caller');
      turns.forEach(() => this.findings.miss(id, 'no-route'));
      return;
    }
    const { agent, base } = this.scope;
    const versions = { now: new Retrace(agent, log), base: base && new Retrace(base, log) };
    // Every call gives one moment before any gives two, and not always its first.
    const open = moments
      .flatMap((moment) => this.#settle(call, moment, versions) ?? [])
      .map((each) => ({ each, lot: lotOf(id, each.moment), urgency: this.#urgencyOf(each) }))
      .sort((one, other) => one.urgency - other.urgency || one.lot - other.lot);
    open.forEach(({ each, lot, urgency }, round) => this.#sample.add(each, [urgency, round, lot]));
  }

  inquiries(): Inquiry[] {
    return this.#sample.take().map((open) => inquiryAt(open, this.scope.isModelChosen ?? false));
  }

  /** Gives the moment back if it takes a model. */
  #settle(
    call: LoggedCall,
    moment: Moment,
    versions: Pick<OpenMoment, 'now' | 'base'>,
  ): OpenMoment | undefined {
    const { now } = versions;
    const situation = now.situationAt(moment);
    const { state: stage, turn, eventCount: event } = situation.run;
    if ((this.scope.stage ?? stage) !== stage || !now.decidesAt(moment)) {
      return undefined;
    }
    if (!now.hasStageAt(moment)) {
      this.findings.miss(call.id, 'missing-state', stage);
      return undefined;
    }
    const base = versions.base?.hasStageAt(moment) ? versions.base : undefined;
    const caller = callerBefore(call.log, moment);
    const occasion: Occasion = { call: call.id, file: call.file, stage, turn, event, caller };
    const logged = now.loggedAt(moment);
    const courses = [situation, base?.situationAt(moment)].flatMap((each) =>
      each ? courseFrom(each) : [],
    );
    const verdict = this.#worthOf(moment, stage, logged, courses);
    if (verdict === 'unclear') {
      this.findings.miss(call.id, 'unclear');
    }
    if (verdict !== 'compare') {
      return undefined;
    }
    const [today, before] = courses.map((each) => ('answer' in each ? each.answer : undefined));
    if (!today || (base && !before)) {
      return { occasion, moment, logged, now, base };
    }
    this.findings.compare({ ...occasion, logged, base: before, now: today, hasAskedModel: false });
    return undefined;
  }

  #worthOf(
    { follows, isInLastTurn }: Moment,
    id: StageId | undefined,
    { deeds: [first] }: Answer,
    courses: readonly Course[],
  ): 'compare' | 'unclear' | 'nothing' {
    const { agent } = this.scope;
    const stage = stageById(agent, id);
    // A log may leave out the work of a node that is its own tool, such as a transfer.
    const isOwnTool = stage && (toolOfNode(agent, stage)?.aliases.length ?? 0) > 0;
    const lacksWork = isOwnTool && first?.kind === 'move' && courses.some(doesWork);
    const isCutShort = !first && courses.every((each) => isForced(each) || doesWork(each));
    if (lacksWork || isCutShort) {
      return isInLastTurn && !first ? 'nothing' : 'unclear';
    }
    const onlySpeaks = courses.every((each) => 'answer' in each && each.answer.deeds.length === 0);
    return !first && onlySpeaks && follows !== 'caller' ? 'nothing' : 'compare';
  }

  /** Where the edit changed what the model is given, a moment is asked before any other. */
  #urgencyOf({ occasion: { stage }, base }: OpenMoment): number {
    if (base && !this.#isReworded.has(stage)) {
      const isReworded = wordingIn(base.agent, stage) !== wordingIn(this.scope.agent, stage);
      this.#isReworded.set(stage, isReworded);
    }
    return this.#isReworded.get(stage) ? 0 : 1;
  }
}

function isForced(course: Course): boolean {
  return 'isForced' in course && course.isForced;
}

/** Whether a node's own tool is next, with or without a model to write its arguments. */
function doesWork(course: Course): boolean {
  return 'answer' in course ? course.answer.deeds[0]?.kind === 'tool' : course.task === 'arguments';
}

/** As good as random, and the same in every run, so that two runs can be compared. */
function lotOf(call: string, { item }: Moment): number {
  return Number.parseInt(fingerprint(fingerprint(`${item} ${call}`)), 36);
}

function callerBefore({ items }: CallLog, { item }: Moment): string | undefined {
  for (let index = item - 1; index >= 0; index--) {
    const earlier = items[index];
    if (earlier?.kind === 'caller') {
      return earlier.text;
    }
  }
  return undefined;
}
