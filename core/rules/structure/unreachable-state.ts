import type { Agent, Stage } from '../../model/agent';
import { movesInto, reachableStages, stagesReachedFrom } from '../../model/routes';
import { firstStage, labelOf, ownsItsId, stageNamed } from '../../model/stages';
import { quote, quoteList } from '../../syntax/wording';
import { edgeTo, retellAgent } from '../example-parts';
import type { GraphRule } from '../rule';
import { stageSpan } from '../spans';
import { hasNamelessStage, nearestStage } from '../unknown-stage';
import { hasUnreadExit } from './unclear-exits';

export const unreachableState: GraphRule = {
  id: 'unreachable-state',
  severity: 'warning',
  reason:
    'No route leads from the starting state to this one, so its prompt and tools are never used. ' +
    'Often `starting_state` skips the first states, or an edge was removed.',
  bad: retellAgent({ name: 'welcome' }, { name: 'booking' }),
  good: retellAgent({ name: 'welcome', edges: [edgeTo('booking')] }, { name: 'booking' }),

  checkGraph({ agent }) {
    const start = firstStage(agent);
    const isStartInDoubt = agent.dialect.requiresStartingState && !agent.start;
    if (!start?.label || isStartInDoubt || hasNamelessStage(agent)) {
      return [];
    }
    if ([...reachableStages(agent)].some((stage) => hasUnreadExit(agent, stage))) {
      return [];
    }
    const reached = stagesReachedFrom(agent, [start, ...stagesMeantByMistakes(agent)]);
    const startName = start.label.value;
    return agent.stages
      .filter((stage) => !reached.has(stage) && ownsItsId(agent, stage))
      .map((stage) => ({ span: stageSpan(stage), message: explain(agent, stage, startName) }));
  },
};

/** Where calls would also go once the errors in the file are mended. */
function stagesMeantByMistakes(agent: Agent): Stage[] {
  return agent.stages.flatMap((stage) =>
    stage.exits.flatMap(({ destination }) => {
      const written = stageNamed(agent, destination?.value);
      if (written) {
        return ownsItsId(agent, stage) ? [] : written;
      }
      return stageNamed(agent, destination && nearestStage(agent, destination.value)) ?? [];
    }),
  );
}

function explain(agent: Agent, stage: Stage, start: string): string {
  const name = quote(labelOf(stage));
  const sources = movesInto(agent, stage).flatMap(({ from }) =>
    from === stage ? [] : (from.label?.value ?? []),
  );
  const cause =
    sources.length === 0 ? 'no edge leads to it' : `only ${quoteList(sources, 3)} can lead to it`;
  return `No call reaches ${name}: calls start in ${quote(start)}, and ${cause}. Add an edge to it, or remove it.`;
}
