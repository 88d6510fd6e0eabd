import { offersIn } from '../../compose/model-view';
import type { MoveAction } from '../../compose/offers';
import type { Agent, Exit, Stage, StageId } from '../../model/agent';
import type { FixedCondition } from '../../model/stage';
import { stageById } from '../../model/stages';
import { fillPlaceholders, type VariableLookup } from '../../syntax/placeholders';
import type { NodeMove } from '../log/events';
import type { Run } from '../log/run';
import type { TestedExit, Why } from '../log/why';
import { testEquation } from './test-equation';

/** A call in one node of a flow, at one moment. */
export interface Place {
  readonly agent: Agent;
  readonly stage: Stage;
  readonly run: Run;
  readonly lookup: VariableLookup;
}

/** `choose` leaves it to the model. */
export type Routing = NodeMove | 'choose' | undefined;

/** A fixed edge, equations from the top, the model's choice, the else edge. Nothing means to stay. */
export function route(place: Place): Routing {
  const { outcome, isJudged } = place.run.visit;
  const fixed =
    fixedMove(place, 'skip') ??
    fixedMove(place, 'always') ??
    (outcome && fixedMove(place, outcome));
  const move = fixed ?? tryEquations(place).move;
  if (move) {
    return move;
  }
  const canChoose = offersIn(place.agent, place.stage).some(
    ({ action }) => action.kind === 'move' && isOpen(place, action),
  );
  return canChoose && !isJudged ? 'choose' : fixedMove(place, 'else');
}

export function fixedMove(place: Place, kind: FixedCondition['kind']): NodeMove | undefined {
  const exit = place.stage.exits.find(({ when }) => when.kind === kind);
  const tests = exit && kind === 'else' ? failedTests(place) : [];
  return exit && moveBy(place, exit, { cause: kind, tests });
}

/** Whether the model may make a move that the node's view has. */
export function isOpen(place: Place, action: MoveAction): boolean {
  const { agent, stage, run } = place;
  switch (action.via) {
    case 'exit':
      return true;
    case 'free':
      return action.destination !== stage.id;
    case 'back':
      return wayBack(place) !== undefined;
    case 'global': {
      const { jumps, moveCount } = run.trail;
      const last = jumps.find(({ to }) => to === action.destination);
      const coolDown = stageById(agent, action.destination)?.global?.coolDown ?? 0;
      return run.visit.caller === 'waiting' && (!last || moveCount - last.at >= coolDown);
    }
  }
}

/** The move that the model made, under the condition that it was shown. */
export function chosenMove(
  place: Place,
  action: MoveAction,
  condition: string,
): NodeMove | undefined {
  const { via, destination } = action;
  const to = destination ?? wayBack(place);
  if (to === undefined) {
    return undefined;
  }
  if (via === 'free') {
    const exit = place.stage.exits.find((each) => each.to === to);
    return { to, exit: exit?.id, via, why: { cause: 'chosen', tests: [] } };
  }
  const tests = [...tryEquations(place).tests, ...promptTests(place).filter(isUnconnected)];
  return { to, exit: action.exit?.id, via, why: { cause: 'chosen', condition, tests } };
}

/** Every exit that was tried in a node which nothing led out of. */
export function failedTests(place: Place): TestedExit[] {
  return [...tryEquations(place).tests, ...promptTests(place)];
}

/** The equations down to the first that holds and leads somewhere. */
export function tryEquations(place: Place): { tests: TestedExit[]; move?: NodeMove } {
  const tests: TestedExit[] = [];
  for (const exit of exitsOf(place)) {
    if (exit.when.kind === 'equation') {
      const to = endOf(place, exit);
      const test = testEquation(exit.when, place.lookup);
      const isSkipped = test.outcome === 'true' && to === undefined;
      tests.push({ ...test, to, outcome: isSkipped ? 'unconnected' : test.outcome });
      if (test.outcome === 'true' && !isSkipped) {
        return { tests, move: moveBy(place, exit, { cause: 'equation', tests }) };
      }
    }
  }
  return { tests };
}

function promptTests(place: Place): TestedExit[] {
  return exitsOf(place).flatMap((exit): TestedExit | [] => {
    const { when, description } = exit;
    const to = endOf(place, exit);
    if (when.kind === 'model' && (to !== undefined || !when.isStub)) {
      const condition = fillPlaceholders(description?.value ?? '', place.lookup);
      return { to, condition, outcome: to === undefined ? 'unconnected' : 'not-chosen' };
    }
    // The dashboard gives many nodes an else edge that nobody connects.
    const isMissed = place.stage.work.kind !== 'talk' && to === undefined && 'setPhrase' in when;
    return isMissed ? { condition: when.setPhrase, outcome: 'unconnected' } : [];
  });
}

function isUnconnected({ outcome }: TestedExit): boolean {
  return outcome === 'unconnected';
}

/** A way back counts only after a jump. */
function exitsOf(place: Place): Exit[] {
  return place.stage.exits.filter(({ goesBack }) => !goesBack || wayBack(place) !== undefined);
}

function moveBy(place: Place, exit: Exit, why: Why): NodeMove | undefined {
  const to = endOf(place, exit);
  return to === undefined
    ? undefined
    : { to, exit: exit.id, via: exit.goesBack ? 'back' : 'exit', why };
}

function endOf(place: Place, exit: Exit): StageId | undefined {
  return exit.goesBack ? wayBack(place) : stageById(place.agent, exit.to)?.id;
}

function wayBack({ agent, stage, run }: Place): StageId | undefined {
  const way = run.trail.waysBack.at(-1);
  return way?.global === stage.id ? stageById(agent, way.to)?.id : undefined;
}
