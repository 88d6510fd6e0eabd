import type { Agent, State } from '../../model/agent';
import { edgesInto, reachableStates, statesReachedFrom } from '../../model/routes';
import { firstState, stateNamed } from '../../model/stages';
import { quote, quoteList } from '../../syntax/wording';
import { edgeTo, retellAgent } from '../example-parts';
import type { GraphRule } from '../rule';
import { stateSpan } from '../spans';
import { hasNamelessState, nearestState } from '../unknown-stage';
import { hasUnreadEdge } from './unclear-exits';

export const unreachableState: GraphRule = {
  id: 'unreachable-state',
  severity: 'warning',
  reason:
    'No route leads from the starting state to this one, so its prompt and tools are never used. ' +
    'Often `starting_state` skips the first states, or an edge was removed.',
  bad: retellAgent({ name: 'welcome' }, { name: 'booking' }),
  good: retellAgent({ name: 'welcome', edges: [edgeTo('booking')] }, { name: 'booking' }),

  checkGraph({ agent }) {
    const start = firstState(agent);
    const isStartInDoubt = agent.dialect.requiresStartingState && !agent.startingState;
    if (!start?.name || isStartInDoubt || hasNamelessState(agent)) {
      return [];
    }
    if ([...reachableStates(agent)].some((state) => hasUnreadEdge(agent, state))) {
      return [];
    }
    const reached = statesReachedFrom(agent, [start, ...statesMeantByMistakes(agent)]);
    const startName = start.name.value;
    return agent.states
      .filter((state) => !reached.has(state) && !isDuplicate(agent, state))
      .map((state) => ({ span: stateSpan(state), message: explain(agent, state, startName) }));
  },
};

/** Where calls would also go once the errors in the file are mended. */
function statesMeantByMistakes(agent: Agent): State[] {
  return agent.states.flatMap((state) =>
    state.edges.flatMap(({ destination }) => {
      const written = stateNamed(agent, destination?.value);
      if (written) {
        return isDuplicate(agent, state) ? written : [];
      }
      return stateNamed(agent, destination && nearestState(agent, destination.value)) ?? [];
    }),
  );
}

function isDuplicate(agent: Agent, state: State): boolean {
  return stateNamed(agent, state.name?.value) !== state;
}

function explain(agent: Agent, state: State, start: string): string {
  const name = quote(state.name?.value ?? '');
  const sources = edgesInto(agent, state).flatMap(({ from }) =>
    from === state ? [] : (from.name?.value ?? []),
  );
  const cause =
    sources.length === 0 ? 'no edge leads to it' : `only ${quoteList(sources, 3)} can lead to it`;
  return `No call reaches ${name}: calls start in ${quote(start)}, and ${cause}. Add an edge to it, or remove it.`;
}
