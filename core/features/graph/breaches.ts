import { maskSecrets } from '../../dialects/secrets';
import type { Leg } from '../../guarantees/verdict';
import type { Finding } from '../../rules/rule';
import { isBreach } from '../guarantees/findings';
import { edgeIdFor, enteringEdgeIdOf, nodeIdOf } from './agent-graph';

/** A broken guarantee, with the nodes and edges of the route that shows it. */
export interface DrawnBreach {
  readonly message: string;
  readonly ids: readonly string[];
}

export function breachesAmong(findings: readonly Finding[]): DrawnBreach[] {
  return findings
    .filter(isBreach)
    .map(({ message, route }) => ({ message: maskSecrets(message), ids: route.flatMap(idsOf) }));
}

function idsOf({ from, via, exit, to }: Leg): string[] {
  if (from !== undefined && exit !== undefined) {
    return [edgeIdFor(from, exit), nodeIdOf(to)];
  }
  return from !== undefined && via === 'enter'
    ? [enteringEdgeIdOf(nodeIdOf(from)), nodeIdOf(to)]
    : [nodeIdOf(to)];
}
