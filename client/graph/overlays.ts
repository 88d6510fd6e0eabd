import { edgeIdOf, nodeIdOf } from '../../core/features/graph/agent-graph';
import type { ChatRoute } from '../chat/route';
import type { Marks } from './protocol';

/** What tests have reached, by state names. Whatever is not listed shows as uncovered. */
export interface Coverage {
  readonly states: readonly string[];
  readonly edges: readonly { readonly from: string; readonly to: string }[];
}

export interface Overlays {
  readonly route?: ChatRoute;
  readonly coverage?: Coverage;
}

export function overlayMarks({ route, coverage }: Overlays): Omit<Marks, 'cursor'> {
  return {
    route: route && {
      current: route.current === undefined ? undefined : nodeIdOf(route.current),
      taken: idsOf({ states: route.visited, edges: movesAlong(route.visited) }),
    },
    covered: coverage && idsOf(coverage),
  };
}

function movesAlong(names: readonly string[]): Coverage['edges'] {
  return names.flatMap((to, index) => {
    const from = names[index - 1];
    return from === undefined ? [] : [{ from, to }];
  });
}

function idsOf({ states, edges }: Coverage): string[] {
  const edgeIds = edges.map(({ from, to }) => edgeIdOf(nodeIdOf(from), nodeIdOf(to)));
  return [...states.map(nodeIdOf), ...edgeIds];
}
