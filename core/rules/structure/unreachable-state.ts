import { hasUnreadExit } from '../../dialects/unread-exits';
import type { Agent, Stage } from '../../model/agent';
import { startOfComponent } from '../../model/components';
import { movesInto, movesOutOf, reachableStages, stagesReachedFrom } from '../../model/routes';
import { destinationOf, firstStage, ownsItsId } from '../../model/stages';
import { quote, quoteList } from '../../syntax/wording';
import { edgeTo, retellAgent } from '../example-parts';
import type { GraphRule } from '../rule';
import { stageSpan } from '../spans';
import { hasNamelessStage, stageMeantBy } from '../unknown-stage';

export const unreachableState: GraphRule = {
  id: 'unreachable-state',
  severity: 'warning',
  reason:
    'No route leads from the starting state to this one, so its prompt and tools are never used. ' +
    'Often `starting_state` skips the first states, or an edge was removed. In a flow, global ' +
    'nodes can be reached from anywhere, and so can every node in flex mode. Nodes that are cut ' +
    'off together get one finding.',
  bad: retellAgent({ name: 'welcome' }, { name: 'booking' }),
  good: retellAgent({ name: 'welcome', edges: [edgeTo('booking')] }, { name: 'booking' }),

  checkGraph({ agent }) {
    const start = firstStage(agent);
    const isStartInDoubt = agent.dialect.requiresStartingState && !agent.start;
    if (!start?.key || isStartInDoubt || hasNamelessStage(agent)) {
      return [];
    }
    // A component is checked from its own start, whether or not a node runs it.
    const entries = agent.components.flatMap((each) => startOfComponent(agent, each) ?? []);
    const reached = stagesReachedFrom(agent, [start, ...entries, ...stagesMeantByMistakes(agent)]);
    const firstFor = ({ component }: Stage) =>
      component ? startOfComponent(agent, component) : start;
    const lost = agent.stages.filter(
      (stage) => firstFor(stage) && !reached.has(stage) && ownsItsId(agent, stage),
    );
    if (
      lost.length === 0 ||
      [...reachableStages(agent)].some((stage) => hasUnreadExit(agent, stage))
    ) {
      return [];
    }
    return byCause(agent, lost).map(({ head, behind }) => ({
      span: stageSpan(head),
      message: explain(agent, head, firstFor(head)?.title ?? ''),
      ...(behind.length > 0 && {
        related: behind.map((stage) => ({ span: stageSpan(stage), message: 'Cut off with it.' })),
      }),
    }));
  },
};

/** In a flow one loose edge cuts off a whole run of nodes, which is reported once, at its head. */
function byCause(agent: Agent, lost: readonly Stage[]): { head: Stage; behind: Stage[] }[] {
  if (agent.dialect.kind === 'states') {
    return lost.map((head) => ({ head, behind: [] }));
  }
  const left = new Set(lost);
  const withoutWayIn = lost.filter((stage) => movesInto(agent, stage).length === 0);
  return [...withoutWayIn, ...lost].flatMap((head) => {
    if (!left.delete(head)) {
      return [];
    }
    const run = [head];
    for (const stage of run) {
      const next = movesOutOf(agent, stage).map(({ to }) => to);
      run.push(...next.filter((each) => left.delete(each)));
    }
    return { head, behind: run.slice(1) };
  });
}

/** Where calls would also go once the errors in the file are mended. */
function stagesMeantByMistakes(agent: Agent): Stage[] {
  return agent.stages.flatMap((stage) =>
    stage.exits.flatMap((exit) => {
      const fromDuplicate = ownsItsId(agent, stage) ? undefined : destinationOf(agent, exit);
      return fromDuplicate ?? stageMeantBy(agent, stage, exit) ?? [];
    }),
  );
}

function explain(agent: Agent, stage: Stage, start: string): string {
  const name = quote(stage.title);
  const sources = movesInto(agent, stage).flatMap(({ from }) => (from === stage ? [] : from.title));
  const cause =
    sources.length === 0
      ? 'no edge leads to it'
      : `only ${quoteList([...new Set(sources)], 3)} can lead to it`;
  return `No call reaches ${name}: calls start in ${quote(start)}, and ${cause}. Add an edge to it, or remove it.`;
}
