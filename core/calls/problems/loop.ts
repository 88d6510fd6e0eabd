import type { StageId } from '../../model/agent';
import { titleOf } from '../../runtime/log/node-names';
import type { Entry } from '../../runtime/log/run';
import { hasSucceeded } from '../../runtime/tools/tool-port';
import { groupedBy } from '../../syntax/grouped';
import { quoteList } from '../../syntax/wording';
import type { EntryOf, FollowedCall } from '../followed-call';
import { exitBetween, spanOfStage } from '../places';
import type { Problem } from '../problem';

/** Our own choice. To go back once, to correct something, makes a move twice. */
const ROUNDS = 3;

type Move = EntryOf<'move'>;

/**
 * The call went the same way round, again and again. A menu that leads to another place each time is
 * no loop, and neither is a search that asks a tool something new in each round and then gets out.
 */
export function loops(call: FollowedCall): Problem[] {
  const { entries } = call.run;
  const moves = [...entries.entries()].filter(([, entry]) => isOnward(entry));
  const repeats = groupedBy(moves, ([, entry]) => wayOf([entry]));
  return [...repeats.values()]
    .filter(({ length }) => length >= ROUNDS)
    .flatMap((same) => {
      const rounds = same.slice(1).map(([end], at) => entries.slice(same[at]?.[0], end));
      const alike = [...groupedBy(rounds, wayOf).values()].find(
        ({ length }) => length >= ROUNDS - 1,
      );
      const circle = alike?.[0].filter(isOnward) ?? [];
      const [, move] = same[ROUNDS - 1] ?? same[0];
      const after = entries.slice(same.at(-1)?.[0]);
      return isClosed(circle) && !isSearch(call, rounds, after)
        ? loopThrough(call, circle, move, same.length)
        : [];
    });
}

/** A question to a global node, and the way back from it, may come any number of times. */
function isOnward(entry: Entry): entry is Move {
  return entry.kind === 'move' && entry.via !== 'global' && entry.via !== 'back';
}

function wayOf(entries: readonly Entry[]): string {
  return JSON.stringify(entries.filter(isOnward).map(({ state, to }) => [state, to]));
}

/** Whether the edges alone lead round, with no jump that the caller asked for. */
function isClosed(circle: readonly Move[]): boolean {
  return (
    circle.length > 0 && circle.every(({ state }, index) => circle.at(index - 1)?.to === state)
  );
}

function isSearch(
  { run }: FollowedCall,
  rounds: readonly Entry[][],
  after: readonly Entry[],
): boolean {
  const asked = new Set<string>();
  const asksSomethingNew = (round: readonly Entry[]): boolean => {
    const before = asked.size;
    for (const entry of round) {
      if (entry.kind === 'tool' && hasSucceeded(entry.result)) {
        asked.add(JSON.stringify([entry.name, entry.arguments]));
      }
    }
    return asked.size > before;
  };
  const within = new Set(rounds.flat().map(({ state }) => state));
  const getsOut = after.some((entry) => isOnward(entry) && !within.has(entry.to));
  return (getsOut || run.ended !== undefined) && rounds.every(asksSomethingNew);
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
