import type { Agent, Stage } from '../../model/agent';
import { isFlex } from '../../model/components';
import { findValues } from '../../model/equation-search';
import { movesOutOf, reachableStages, type Move } from '../../model/routes';
import type { EquationCondition } from '../../model/stage';
import { toolRunBy } from '../../model/stages';
import { changesWithTime } from '../../model/system-variables';
import { isOpaque, namesSetByRun } from '../../symbols/variables/effects';
import { describeRoute } from '../../symbols/variables/routes';
import type { GraphRule } from '../rule';
import { stageSpan } from '../spans';
import { mayEndIn } from './endings';
import { branch, equationEdge, flowOf, GOODBYE, promptEdge } from './example-parts';
import { connectedExits, equationsAmong, namesTestedBy } from './exits';

/** How many moves the search from one stage may try. */
const SEARCH_LIMIT = 200;

const leavingFor = (destination: string) =>
  flowOf(
    branch('first', { else_edge: promptEdge('edge-1', 'Else', 'second') }),
    branch('second', {
      edges: [equationEdge('edge-2', ['{{direction}}', '==', 'outbound'], 'goodbye')],
      else_edge: promptEdge('edge-3', 'Else', destination),
    }),
    GOODBYE,
  );

export const silentLoop: GraphRule = {
  id: 'silent-loop',
  only: 'flow',
  severity: 'warning',
  reason:
    'These nodes lead round in a circle, none of them hears the caller, and nothing that they test ' +
    'changes on the way. A retry that tests a counter or the result of its tool is not reported.',
  bad: leavingFor('first'),
  good: leavingFor('goodbye'),

  checkGraph({ agent }) {
    const reported = new Set<Stage>();
    return [...reachableStages(agent)].flatMap((stage) => {
      const moves = reported.has(stage) ? undefined : loopFrom(agent, stage, reported);
      if (!moves) {
        return [];
      }
      moves.forEach(({ to }) => reported.add(to));
      return {
        span: stageSpan(stage),
        message: `A call can go round ${describeRoute({ start: stage, moves, gap: undefined })} for ever, without hearing the caller. Lead one of these edges to a speaking node or an end.`,
      };
    });
  },
};

/** A circle back to the stage that one set of values keeps a call on. Shorter ones are tried first. */
function loopFrom(agent: Agent, start: Stage, avoided: ReadonlySet<Stage>): Move[] | undefined {
  const routes: Move[][] = isSilent(agent, start) ? [[]] : [];
  for (const route of routes) {
    for (const move of movesOutOf(agent, route.at(-1)?.to ?? start)) {
      const longer = [...route, move];
      if (move.to === start && route.length > 0 && isEndless(agent, longer)) {
        return longer;
      }
      const isNew =
        move.to !== start && !avoided.has(move.to) && route.every(({ to }) => to !== move.to);
      if (isNew && isSilent(agent, move.to) && routes.length < SEARCH_LIMIT) {
        routes.push(longer);
      }
    }
  }
  return undefined;
}

function isSilent(agent: Agent, stage: Stage): boolean {
  const { kind } = stage.work;
  const isSkipped =
    kind === 'talk' && connectedExits(stage).some(({ when }) => when.kind === 'skip');
  const passesOn = isSkipped || kind === 'branch' || (kind === 'run' && !mayEndIn(agent, stage));
  return passesOn && !isFlex(agent, stage.component);
}

function isEndless(agent: Agent, loop: readonly Move[]): boolean {
  const stages = loop.map(({ from }) => from);
  const exits = stages.flatMap(connectedExits);
  // Extracting again from the same words gives the same values.
  const acting = stages.filter(
    (stage) => stage.work.kind === 'run' && toolRunBy(agent, stage)?.effect.kind !== 'extract',
  );
  const changing = acting.flatMap((stage) => namesSetByRun(agent, stage));
  const tested = namesTestedBy(equationsAmong(exits));
  const dependsOnOutcome = exits.some(
    ({ when }) => when.kind === 'model' || when.kind === 'success',
  );
  const mayChange =
    tested.some((name) => changing.includes(name) || changesWithTime(name)) ||
    (tested.length > 0 && acting.some((stage) => isOpaque(agent, stage))) ||
    (dependsOnOutcome && acting.length > 0);
  const isOverruled = loop.some(
    ({ from, exit }) => from.work.kind === 'talk' && exit.when.kind !== 'skip',
  );
  const wanted = equationsAmong(loop.map(({ exit }) => exit));
  return (
    !mayChange && !isOverruled && typeof findValues(wanted, loop.flatMap(triedBefore)) !== 'string'
  );
}

function triedBefore({ from, exit }: Move): EquationCondition[] {
  const exits = exit.when.kind === 'skip' ? [] : connectedExits(from);
  return equationsAmong(
    exit.when.kind === 'equation' ? exits.slice(0, exits.indexOf(exit)) : exits,
  );
}
