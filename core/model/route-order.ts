import { cachedPer } from '../syntax/cached';
import type { Agent, Stage } from './agent';
import { linksInto, linksOutOf, reachableStages } from './routes';

/**
 * The reachable states, each before those that it leads to, except where an edge closes a cycle:
 * the reverse postorder of a depth-first search.
 */
export const routeOrder = cachedPer((agent: Agent): readonly Stage[] => {
  const visit = (stage: Stage) => ({ stage, links: linksOutOf(agent, stage).values() });
  const seen = new Set<Stage>();
  const finished: Stage[] = [];
  // The start comes first. Whatever its routes miss lies behind a jump.
  for (const root of reachableStages(agent)) {
    const stack = seen.has(root) ? [] : [visit(root)];
    seen.add(root);
    for (let top = stack.at(-1); top; top = stack.at(-1)) {
      const next = top.links.next().value?.to;
      if (!next) {
        finished.push(top.stage);
        stack.pop();
      } else if (!seen.has(next)) {
        seen.add(next);
        stack.push(visit(next));
      }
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
      for (const { from } of linksInto(agent, stage)) {
        if (ungrouped.delete(from)) {
          group.push(from);
        }
      }
    }
    groups.push(group);
  }
  return groups;
}
