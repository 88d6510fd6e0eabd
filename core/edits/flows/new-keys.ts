import type { Agent } from '../../model/agent';
import { cachedPer } from '../../syntax/cached';
import { validNameFor } from '../new-names';

/** An id for a node, made of its name. One that an edge leads to is not free, or it would be captured. */
export function unusedNodeKey(agent: Agent, name: string): string {
  const words = validNameFor(name)?.toLowerCase().replaceAll('_', '-');
  return firstFree(nodeKeysIn(agent), words ?? 'node');
}

/** An id that no edge of the flow has. Without a stem, it is `edge-1`, `edge-2` and so on. */
export function unusedEdgeKey(agent: Agent, stem?: string): string {
  const taken = edgeKeysIn(agent);
  return stem === undefined ? numbered(taken, 'edge', 1) : firstFree(taken, stem);
}

export function unusedToolKey(agent: Agent, name: string): string {
  const references = agent.stages.flatMap((stage) => stage.toolReferences);
  const keys = [...agent.sharedTools, ...references].flatMap(({ key }) => key?.value ?? []);
  return firstFree(new Set(keys), `tool-${name}`);
}

function firstFree(taken: ReadonlySet<string>, stem: string): string {
  return taken.has(stem) ? numbered(taken, stem, 2) : stem;
}

function numbered(taken: ReadonlySet<string>, stem: string, first: number): string {
  let number = first;
  while (taken.has(`${stem}-${number}`)) {
    number++;
  }
  return `${stem}-${number}`;
}

const nodeKeysIn = cachedPer((agent: Agent): ReadonlySet<string> => {
  const starts = [agent, ...agent.components].map(({ start }) => start);
  const inStages = agent.stages.flatMap(({ key, exits, examples }) => [
    key,
    ...[...exits, ...examples].map(({ destination }) => destination),
  ]);
  return new Set([...starts, ...inStages].flatMap((key) => key?.value ?? []));
});

const edgeKeysIn = cachedPer((agent: Agent): ReadonlySet<string> => {
  const exits = agent.stages.flatMap((stage) => stage.exits);
  return new Set(exits.flatMap(({ key }) => key?.value ?? []));
});
