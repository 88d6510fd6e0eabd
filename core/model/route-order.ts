import { cachedPer } from '../syntax/cached';
import type { Agent, Stage } from './agent';
import { movesInto, movesOutOf } from './routes';
import { firstStage } from './stages';

/**
 * The reachable states, each before those that it leads to, except where an edge closes a cycle:
 * the reverse postorder of a depth-first search.
 */
export const routeOrder = cachedPer((agent: Agent): readonly Stage[] => {
  const start = firstStage(agent);
  if (!start) {
    return [];
  }
  const visit = (stage: Stage) => ({ stage, moves: movesOutOf(agent, stage).values() });
  const seen = new Set([start]);
  const stack = [visit(start)];
  const finished: Stage[] = [];
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    const next = top.moves.next().value?.to;
    if (!next) {
      finished.push(top.stage);
      stack.pop();
    } else if (!seen.has(next)) {
      seen.add(next);
      stack.push(visit(next));
    }
  }
  return finished.reverse();
});

/**
 * The reachable states in groups whose members all lead to each other, each group before those
 * that it leads to (Kosaraju's algorithm).
 */
export function cycleGroups(agent: Agent): Stage[][] {
  const ungrouped = new Set(routeOrder(agent));
  const groups: Stage[][] = [];
  for (const first of ungrouped) {
    ungrouped.delete(first);
    const group = [first];
    for (const stage of group) {
      for (const { from } of movesInto(agent, stage)) {
        if (ungrouped.delete(from)) {
          group.push(from);
        }
      }
    }
    groups.push(group);
  }
  return groups;
}
