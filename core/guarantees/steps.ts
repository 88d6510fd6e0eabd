import type { Agent, Exit, Stage } from '../model/agent';
import { componentEnteredBy, isFlex, jumpTargets, startOfComponent } from '../model/components';
import type { Condition } from '../model/stage';
import { destinationOf, firstStage, ownsItsId, toolRunBy } from '../model/stages';
import { endsCall } from '../model/tool';

// Every way in which a call can get from one stage to the next, whatever the variables hold.

/** Where a call is, with all that decides where it can go. */
export interface Position {
  readonly stage: Stage;
  /** The stage that entered the component which the call is in. */
  readonly host?: Stage;
  /** Whether the stage has run its component already. */
  readonly hasReturned?: boolean;
  /** The latest jump that the call can go back from. */
  readonly jump?: { readonly from: Position; readonly to: Stage };
}

/** `free` is a move in flex mode. `enter` and `leave` are about a component. */
export type Via = 'start' | 'exit' | 'jump' | 'free' | 'back' | 'enter' | 'leave';

export interface Step {
  readonly from?: Position;
  readonly via: Via;
  readonly exit?: Exit;
  readonly to: Position;
  /** Whether the platform does not say that it can happen. Such a step bars a proof, and shows no breach. */
  readonly isInDoubt?: boolean;
}

/** With no position, the step that starts the call. */
export function stepsFrom(agent: Agent, from: Position | undefined): Step[] {
  if (!from) {
    const stage = firstStage(agent);
    return stage ? [{ via: 'start', to: { stage } }] : [];
  }
  const { stage, host, hasReturned, jump } = from;
  const component = hasReturned ? undefined : componentEnteredBy(agent, stage);
  const start = component && startOfComponent(agent, component);
  if (start) {
    // Components are not meant to nest.
    const isInDoubt = stage.component !== undefined;
    return [{ from, via: 'enter', to: { stage: start, host: stage, jump }, isInDoubt }];
  }
  if (stage.work.kind === 'end') {
    return (host ? [host] : hostsOf(agent, stage)).map((each) => ({
      from,
      via: 'leave',
      to: { stage: each, hasReturned: true, jump },
      isInDoubt: !host,
    }));
  }
  const byExits = openExits(agent, from).map(({ exit, to }): Step => ({
    from,
    via: exit.goesBack ? 'back' : 'exit',
    exit,
    to,
  }));
  return [...byExits, ...jumpsFrom(agent, from)];
}

/** Coming back from a component or a global node goes on with the visit that was left. */
export function isVisit({ via }: { readonly via: Via }): boolean {
  return via !== 'leave' && via !== 'back';
}

/** The exits that lead somewhere, and that no other always beats. */
export function openExits(agent: Agent, from: Position): { exit: Exit; to: Position }[] {
  const { stage, host } = from;
  const wayBack = from.jump?.to === stage ? from.jump.from : undefined;
  const exits = (isFlex(agent, stage.component) ? [] : stage.exits).flatMap((exit) => {
    const next = destinationOf(agent, exit);
    const to = exit.goesBack ? wayBack : next && { stage: next, host, jump: jumpKeptFrom(from) };
    return to ? { exit, to } : [];
  });
  const ofKind = (kind: Condition['kind']) => exits.find(({ exit }) => exit.when.kind === kind);
  const winner = ofKind('skip') ?? ofKind('always');
  return winner ? [winner] : exits;
}

/** A global node that leads onward gives up the way back. */
function jumpKeptFrom({ stage, jump }: Position): Position['jump'] {
  return jump?.to === stage ? undefined : jump;
}

function jumpsFrom(agent: Agent, from: Position): Step[] {
  const { stage, host } = from;
  const isFree = isFlex(agent, stage.component);
  const listens = isFree || stage.work.kind === 'talk';
  // Global conditions are judged after a caller's turn. A silent stage that is stuck may hear one.
  if (isLeftUnjudged(agent, from, listens)) {
    return [];
  }
  const jumpTo = (to: Stage): Step => {
    const isNear = to.component === stage.component;
    const canGoBack = to.exits.some(({ goesBack }) => goesBack);
    const isFreeMove = isFree && isNear;
    const wayBack = canGoBack ? { from, to } : undefined;
    return {
      from,
      via: isFreeMove ? 'free' : 'jump',
      to: {
        stage: to,
        host: isNear ? host : undefined,
        jump: isFreeMove ? jumpKeptFrom(from) : wayBack,
      },
      isInDoubt: !listens || !isNear,
    };
  };
  const outside = stage.component ? jumpTargets(agent, undefined) : [];
  return [...jumpTargets(agent, stage.component), ...outside]
    .filter((to) => to !== stage && ownsItsId(agent, to))
    .map(jumpTo);
}

function isLeftUnjudged(agent: Agent, from: Position, listens: boolean): boolean {
  const kinds = new Set(openExits(agent, from).map(({ exit }) => exit.when.kind));
  if (kinds.has('skip') || kinds.has('always')) {
    return true;
  }
  const tool = toolRunBy(agent, from.stage);
  const leavesOnSuccess = kinds.has('success') || (tool !== undefined && endsCall(tool));
  return !listens && (kinds.has('else') || (kinds.has('failure') && leavesOnSuccess));
}

function hostsOf(agent: Agent, { component }: Stage): Stage[] {
  return component
    ? agent.stages.filter((each) => componentEnteredBy(agent, each) === component)
    : [];
}
