import type { StageId } from '../../model/agent';
import { titleOf } from '../../runtime/log/node-names';
import type { Entry } from '../../runtime/log/run';
import { quoteList } from '../../syntax/wording';
import type { EntryOf, FollowedCall } from '../followed-call';
import { exitBetween, spanOfStage } from '../places';
import type { Problem } from '../problem';

/** Our own choice. To go back once, to correct something, makes a move twice. */
const ROUNDS = 3;

type Move = EntryOf<'move'>;

/**
 * The call made the same move again and again. A search that asks a tool something new in each
 * round, and then gets out, is no loop, and neither is a menu that leads to another place each time.
 */
export function loops(call: FollowedCall): Problem[] {
  const { entries } = call.run;
  const indexesByMove = new Map<string, number[]>();
  entries.forEach((entry, index) => {
    if (isOnward(entry)) {
      const key = JSON.stringify([entry.state, entry.to]);
      const indexes = indexesByMove.get(key) ?? [];
      indexes.push(index);
      indexesByMove.set(key, indexes);
    }
  });
  const problems: Problem[] = [];
  const explained = new Set<StageId>();
  for (const indexes of [...indexesByMove.values()].filter(({ length }) => length >= ROUNDS)) {
    const rounds = indexes.slice(1).map((end, at) => entries.slice(indexes[at], end));
    const circle = shortest(rounds.map((round) => round.filter(isOnward)));
    const move = entries[indexes[ROUNDS - 1] ?? 0];
    const isNew = circle.some(({ to }) => !explained.has(to));
    circle.forEach(({ to }) => explained.add(to));
    if (move && isNew && !isSearch(rounds, entries.slice(indexes.at(-1)))) {
      problems.push(loopThrough(call, circle, move, indexes.length));
    }
  }
  return problems;
}

/** A question to a global node, and the way back from it, may come any number of times. */
function isOnward(entry: Entry): entry is Move {
  return entry.kind === 'move' && entry.via !== 'global' && entry.via !== 'back';
}

function shortest(rounds: readonly Move[][]): Move[] {
  return rounds.reduce((best, round) => (round.length < best.length ? round : best));
}

function isSearch(rounds: readonly Entry[][], after: readonly Entry[]): boolean {
  const asked = new Set<string>();
  const asksSomethingNew = (round: readonly Entry[]): boolean => {
    const before = asked.size;
    for (const entry of round) {
      if (entry.kind === 'tool' && entry.result.successful) {
        asked.add(JSON.stringify([entry.name, entry.arguments]));
      }
    }
    return asked.size > before;
  };
  const within = new Set(rounds.flat().map(({ state }) => state));
  const getsOut = after.some((entry) => isOnward(entry) && !within.has(entry.to));
  return getsOut && rounds.every(asksSomethingNew);
}

/** Calls enter a circle at different points, so it is told from its first stage in the file. */
function loopThrough(
  { agent, run }: FollowedCall,
  circle: readonly Move[],
  { event, turn }: Entry,
  rounds: number,
): Problem {
  const rankOf = (id: StageId): number => run.file.states.indexOf(id);
  const stages = [...new Set(circle.map(({ to }) => to))].sort();
  const [first] = stages.sort((one, other) => rankOf(one) - rankOf(other));
  const back = circle.find(({ to }) => to === first);
  const exit = back && exitBetween(agent, back.state, back.to);
  const titles = stages.map((id) => titleOf(run.nodes, id));
  return {
    kind: 'loop',
    cause: JSON.stringify(stages),
    stage: first,
    message: `The call went in circles through ${quoteList(titles)}.`,
    detail: `${rounds} rounds`,
    span: exit?.destination?.span ?? spanOfStage(agent, first),
    event,
    turn,
  };
}
