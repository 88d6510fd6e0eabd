import { offersIn } from '../compose/model-view';
import type { Agent, StageId } from '../model/agent';
import { toolOfNode } from '../model/node-tool';
import { stageById } from '../model/stages';
import type { RunEvent } from '../runtime/log/events';
import { timeIn, withVisit, type Run } from '../runtime/log/run';
import { runOf } from '../runtime/log/step';
import type { CallLog } from '../runtime/transcripts/call-log';
import { followLog } from '../runtime/transcripts/import-call';
import { deedOf, moveTo, type Answer, type Deed } from './answer';
import type { Situation } from './course';
import { isSilent, isUndo, type Moment } from './moments';

/** A log as one version of the file reads it. Versions may take other variables from one result. */
export class Retrace {
  readonly #events: readonly RunEvent[];
  /** The run before each item of the log and after the last, without its history. */
  readonly #runs: readonly Run[];

  constructor(
    readonly agent: Agent,
    private readonly log: CallLog,
  ) {
    const { events, steps } = followLog(log, agent);
    this.#events = events;
    this.#runs = steps.filter((_, index) => events[index + 1]?.type !== 'tool-returned');
  }

  /** Enough for all that the file decides. */
  situationAt({ item, words }: Moment): Situation {
    const before = this.#runBefore(item);
    const run = isUndo(this.log.items[item - 1])
      ? withVisit(before, { caller: 'waiting' })
      : before;
    return { agent: this.agent, run, now: timeIn(run), words };
  }

  /** With the history that a model is given. It costs as much as the call is long. */
  wholeSituationAt(moment: Moment): Situation {
    const situation = this.situationAt(moment);
    const { messages } = runOf(this.#events.slice(0, situation.run.eventCount));
    return { ...situation, run: { ...situation.run, messages } };
  }

  hasStageAt({ item }: Moment): boolean {
    const { state } = this.#runBefore(item);
    return state === undefined ? this.agent.stages.length === 0 : !!stageById(this.agent, state);
  }

  loggedAt({ words, deeds }: Moment): Answer {
    return { words, deeds: deeds.flatMap((item) => this.#deedAt(item) ?? []) };
  }

  /** False where a log only looks as if there had been something to decide. */
  decidesAt(moment: Moment): boolean {
    const { state, previousState, ended } = this.#runBefore(moment.item);
    if (ended) {
      return false;
    }
    if (isSilent(moment)) {
      // A silent node that does not lead on is stuck. Any other stage was waiting for the caller.
      return (stageById(this.agent, state)?.work.kind ?? 'talk') !== 'talk';
    }
    if (moment.follows === 'start' && moment.deeds.length === 0) {
      return this.agent.opening.firstSpeaker === 'agent' && !this.agent.opening.message;
    }
    const [first] = this.loggedAt(moment).deeds;
    const followsMove = this.log.items[moment.item - 1]?.kind === 'move' && moment.words === '';
    const sharedItsReply =
      followsMove &&
      first?.kind === 'tool' &&
      this.agent.dialect.kind !== 'flow' &&
      this.#offers(previousState, first) &&
      !this.#offers(state, first);
    return !sharedItsReply;
  }

  #deedAt(item: number): Deed | undefined {
    const run = this.#runBefore(item);
    const event = this.#events[run.eventCount];
    const logged = this.log.items[item];
    const call = event?.type === 'model-replied' ? event.calls[0] : undefined;
    if (!call) {
      return event?.type === 'moved' ? moveTo(event.to) : undefined;
    }
    if (call.effect.kind === 'move' && logged?.kind === 'move' && !logged.call) {
      return moveTo(call.effect.destination);
    }
    const stage = call.byNode && stageById(this.agent, run.state);
    // The platform has its own name for the tool that a node is.
    const name = (stage && toolOfNode(this.agent, stage)?.name) ?? call.name;
    return deedOf({ ...call, name });
  }

  #offers(state: StageId | undefined, { name }: Deed): boolean {
    return offersIn(this.agent, stageById(this.agent, state)).some((offer) => offer.name === name);
  }

  #runBefore(item: number): Run {
    return this.#runs[item] ?? runOf(this.#events);
  }
}
