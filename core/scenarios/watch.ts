import { defaultOf } from '../guarantees/guards';
import { prove } from '../guarantees/prove';
import { nameOfGuarantee, titleFor } from '../guarantees/wording';
import type { Agent, StageId } from '../model/agent';
import type { Guarantee, GuaranteeCondition, Subject } from '../model/guarantee';
import { stageById, stageNamed } from '../model/stages';
import type { RunEvent } from '../runtime/log/events';
import { settersOf } from '../symbols/variables/origins';
import { counted, quote } from '../syntax/wording';
import { asHeard } from './expectations';
import { happeningsIn, type Happening } from './happenings';

/** A place where a conversation went against a guarantee. */
export interface Violation {
  readonly guarantee: Guarantee;
  /** The index of the event behind it. */
  readonly event: number;
  readonly turn: number;
  readonly message: string;
}

/** For each guarantee, the first place where the log goes against it, in the log's order. */
export function violationsIn(
  agent: Agent,
  guarantees: readonly Guarantee[],
  events: readonly RunEvent[],
): Violation[] {
  return guarantees.length > 0
    ? violationsAmong(agent, guarantees, happeningsIn(agent, events))
    : [];
}

export function violationsAmong(
  agent: Agent,
  guarantees: readonly Guarantee[],
  happenings: readonly Happening[],
): Violation[] {
  return guarantees
    .flatMap((guarantee) => firstViolation(agent, guarantee, happenings) ?? [])
    .sort((one, other) => one.event - other.event);
}

/** What came before one case of the subject. */
interface Past {
  readonly hasEarlier: boolean;
  /** The stages that the call was put into. */
  readonly placed: readonly StageId[];
  /** This case included. */
  readonly count: number;
}

function firstViolation(
  agent: Agent,
  guarantee: Guarantee,
  happenings: readonly Happening[],
): Violation | undefined {
  const { subject, conditions } = guarantee;
  const earlier = conditions.find((each) => each.kind === 'only-after')?.earlier;
  const placed: StageId[] = [];
  let [hasEarlier, count] = [false, 0];
  for (const happening of happenings) {
    const { event, turn, stage, isPlaced } = happening;
    if (isPlaced && stage !== undefined) {
      placed.push(stage);
      hasEarlier ||=
        earlier !== undefined && liesOnTheWay(agent, { kind: 'only-after', earlier }, stage);
    }
    if (isCaseOf(agent, subject, happening)) {
      const past = { hasEarlier, placed, count: ++count };
      const [fault] = conditions.flatMap((each) => faultOf(agent, each, happening, past) ?? []);
      if (fault !== undefined) {
        const message = `The guarantee ${quote(nameOfGuarantee(agent, guarantee))} is broken: ${whatHappened(agent, subject)} ${fault}.`;
        return { guarantee, event, turn, message };
      }
    }
    hasEarlier ||=
      earlier !== undefined && happening.hasSucceeded && isCaseOf(agent, earlier, happening);
    hasEarlier ||= earlier?.kind === 'visit' && isLost(agent, stage);
  }
  return undefined;
}

/** A real call may pass a stage that today's file lacks. That may be any of today's, since renamed. */
function isLost(agent: Agent, stage: StageId | undefined): boolean {
  return stage !== undefined && !stageById(agent, stage);
}

/** A call that is put into a later stage counts as having done what no route there avoids. */
function liesOnTheWay(agent: Agent, condition: GuaranteeCondition, stage: StageId): boolean {
  const arrival: Guarantee = {
    name: undefined,
    subject: { kind: 'visit', name: stage },
    conditions: [condition],
  };
  return prove(agent, arrival, undefined).status !== 'broken';
}

function isCaseOf(agent: Agent, { kind, name }: Subject, happening: Happening): boolean {
  if (kind !== happening.kind) {
    return false;
  }
  if (kind === 'say') {
    return asHeard(happening.name).includes(asHeard(name));
  }
  return happening.name === (kind === 'visit' ? stageNamed(agent, name)?.id : name);
}

/** Ends the sentence that `whatHappened` starts. Nothing if the condition is met. */
function faultOf(
  agent: Agent,
  condition: GuaranteeCondition,
  happening: Happening,
  { hasEarlier, placed, count }: Past,
): string | undefined {
  const { stage, host, lookup, given } = happening;
  switch (condition.kind) {
    case 'only-after': {
      const { kind, name } = condition.earlier;
      const what =
        kind === 'visit' ? quote(titleFor(agent, name)) : `a call of ${quote(name)} had succeeded`;
      return hasEarlier ? undefined : `before ${what}`;
    }
    case 'only-in':
    case 'never-in': {
      const listed = condition.stages.flatMap((name) => stageNamed(agent, name)?.id ?? []);
      const isListed = listed.some((id) => id === stage || id === host);
      const place = stage === undefined ? 'no state' : quote(titleFor(agent, stage));
      return isListed === (condition.kind === 'only-in') || isLost(agent, stage)
        ? undefined
        : `in ${place}`;
    }
    case 'needs': {
      const isBlankDefault = (name: string) =>
        !Object.hasOwn(given, name) && defaultOf(agent, name)?.trim() === '';
      const wasSkipped = (name: string) =>
        settersOf(agent, name).length > 0 &&
        placed.some((id) => liesOnTheWay(agent, { kind: 'needs', variables: [name] }, id));
      const unset = condition.variables.find(
        (name) => (lookup(name) === undefined || isBlankDefault(name)) && !wasSkipped(name),
      );
      return unset === undefined ? undefined : `without ${quote(unset)}`;
    }
    case 'at-most':
      return count > condition.times ? counted(count, 'time') : undefined;
  }
}

function whatHappened(agent: Agent, { kind, name }: Subject): string {
  return kind === 'visit'
    ? `the call reached ${quote(titleFor(agent, name))}`
    : `the agent ${kind === 'call' ? 'called' : 'said'} ${quote(name)}`;
}
