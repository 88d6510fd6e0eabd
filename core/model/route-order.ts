import { cachedPer } from '../syntax/cached';
import type { Agent, State } from './agent';
import { edgesInto, edgesOutOf } from './routes';
import { firstState } from './stages';

/**
 * The reachable states, each before those that it leads to, except where an edge closes a cycle:
 * the reverse postorder of a depth-first search.
 */
export const routeOrder = cachedPer((agent: Agent): readonly State[] => {
  const start = firstState(agent);
  if (!start) {
    return [];
  }
  const visit = (state: State) => ({ state, moves: edgesOutOf(agent, state).values() });
  const seen = new Set([start]);
  const stack = [visit(start)];
  const finished: State[] = [];
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    const next = top.moves.next().value?.to;
    if (!next) {
      finished.push(top.state);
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
export function cycleGroups(agent: Agent): State[][] {
  const ungrouped = new Set(routeOrder(agent));
  const groups: State[][] = [];
  for (const first of ungrouped) {
    ungrouped.delete(first);
    const group = [first];
    for (const state of group) {
      for (const { from } of edgesInto(agent, state)) {
        if (ungrouped.delete(from)) {
          group.push(from);
        }
      }
    }
    groups.push(group);
  }
  return groups;
}
