import type { Agent, ExitId, StageId } from '../../model/agent';
import { movesOutOf, reachableStages, shortestRoute, type Move } from '../../model/routes';
import { stageNamed } from '../../model/stages';
import type { RunEvent } from '../../runtime/log/events';
import { counted, quoteList } from '../../syntax/wording';
import type { Recording } from '../../testfiles/recording';
import type { Scenario } from '../../testfiles/test-file';
import { coverageOf, reachedIn } from '../coverage';
import { countsAsCoverage } from '../result';
import { runScenario } from '../run-scenario';
import type { Drafts } from './draft';
import { draftForRoute } from './route-draft';

export interface ExistingTest {
  readonly scenario: Scenario;
  readonly recording: Recording | undefined;
}

/** More than anyone reads through at one sitting. */
const MAX_DRAFTS = 50;

/** A model that plays the caller loses its way in a longer list of steps. */
const MAX_NEW_MOVES = 6;

/** Simulated scenarios for the edges that no test takes. It replays the tests, and asks no model. */
export async function coverTheRest(agent: Agent, tests: readonly ExistingTest[]): Promise<Drafts> {
  const taken = await exitsTakenBy(tests, agent);
  const isOpen = (move: Move): boolean => !taken.has(keyOf(move));
  const reachable = reachableStages(agent);
  const moves = [...reachable].flatMap((stage) => movesOutOf(agent, stage));

  const routes: Move[][] = [];
  for (const move of moves) {
    if (routes.length < MAX_DRAFTS && isOpen(move)) {
      routes.push(claimRoute(agent, move, taken));
    }
  }

  const notes: string[] = [];
  const left = moves.filter(isOpen).length;
  if (left > 0) {
    notes.push(`Run Cover the Rest again for ${counted(left, 'more edge')}.`);
  }
  const cutOff = agent.stages
    .filter((stage) => !reachable.has(stage) && movesOutOf(agent, stage).some(isOpen))
    .flatMap((stage) => stage.title || []);
  if (cutOff.length > 0) {
    notes.push(`The edges out of ${quoteList(cutOff)} were left out: no call can get there.`);
  }
  return { drafts: routes.map((route) => draftForRoute(agent, route)), notes };
}

/** A scenario with no recording yet is taken at its word, so that no draft is made twice. */
async function exitsTakenBy(tests: readonly ExistingTest[], agent: Agent): Promise<Set<string>> {
  const logs: (readonly RunEvent[])[] = [];
  const promised: string[][] = [];
  for (const { scenario, recording } of tests) {
    if (recording) {
      const result = await runScenario(scenario, { agent, mode: 'replay', recording });
      if (countsAsCoverage(result)) {
        logs.push(result.events);
      }
    } else {
      promised.push(exitsPromisedBy(scenario, agent));
    }
  }
  const replayed = reachedIn(coverageOf(agent, logs)).exits.map(({ from, exit }) =>
    exitKey(from, exit),
  );
  return new Set([...replayed, ...promised.flat()]);
}

function exitsPromisedBy({ expect }: Scenario, agent: Agent): string[] {
  const stages = (expect.path?.states ?? expect.visits).map(({ value }) =>
    stageNamed(agent, value),
  );
  return stages.flatMap((stage, index) => {
    const move = stage && movesOutOf(agent, stage).find(({ to }) => to === stages[index + 1]);
    return move ? keyOf(move) : [];
  });
}

/** The shortest way to a move, the move, and on along open edges. All become taken. */
function claimRoute(agent: Agent, first: Move, taken: Set<string>): Move[] {
  const route = shortestRoute(agent, first.from) ?? [];
  route.forEach((move) => taken.add(keyOf(move)));
  let move: Move | undefined = first;
  for (let count = 0; move && count < MAX_NEW_MOVES; count++) {
    route.push(move);
    taken.add(keyOf(move));
    move = movesOutOf(agent, move.to).find((each) => !taken.has(keyOf(each)));
  }
  return route;
}

function keyOf({ from, exit }: Move): string {
  return exitKey(from.id, exit.id);
}

function exitKey(from: StageId, exit: ExitId): string {
  return JSON.stringify([from, exit]);
}
