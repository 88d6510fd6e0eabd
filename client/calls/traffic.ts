import type { AgentCalls } from '../../core/api/calls/report-calls';
import type { EdgeTraffic, StageTraffic } from '../../core/calls/report';
import { AGENTS_OWN_ENDINGS } from '../../core/calls/traffic';
import { callsText, endedText } from '../../core/features/graph/traffic';
import type { ExitTraffic, Traffic } from '../../core/features/graph/traffic';
import type { Agent, ExitId } from '../../core/model/agent';
import { stageById } from '../../core/model/stages';

/** What the graph draws of a report. Nothing if no log tells its route, since all would look unused. */
export function trafficOf({ agent, report }: AgentCalls): Traffic | undefined {
  const { calls, routed, stages, edges } = report;
  if (routed === 0) {
    return undefined;
  }
  const titles = new Map(stages.map(({ id, title }) => [id, title]));
  const unknown = edges.filter(({ isInFile }) => !isInFile).toSorted((a, b) => b.calls - a.calls);
  const strays = calls.filter(({ problems }) =>
    problems.some(({ kind }) => kind === 'unknown-move'),
  );
  return {
    calls: routed,
    stages: stages
      .filter((stage) => stage.calls > 0)
      .map((stage) => ({
        id: stage.id,
        calls: stage.calls,
        endedHere: stage.endedHere,
        endsByDesign: isMostlyEndedByAgent(stage),
        endings: stage.endings.map((ending) => ({ name: ending.reason, calls: ending.calls })),
        unknownMoves: unknown
          .filter(({ from }) => from === stage.id)
          .map((move) => ({ name: titles.get(move.to) ?? move.to, calls: move.calls })),
      })),
    exits: [
      ...edges.flatMap((edge) => along(edge, edge.exits)),
      ...stages.flatMap((stage) => waysBack(agent, stage, edges)),
    ],
    strayCalls: strays.length,
  };
}

/** `37 calls, 12 ended here`. */
export function trafficText(stage: StageTraffic): string {
  return stage.endedHere > 0 ? `${callsText(stage)}, ${endedText(stage)}` : callsText(stage);
}

function isMostlyEndedByAgent({ endings, endedHere }: StageTraffic): boolean {
  const own = endings.filter(({ reason }) => AGENTS_OWN_ENDINGS.has(reason));
  return own.reduce((sum, { calls }) => sum + calls, 0) > endedHere / 2;
}

function along(
  { from, calls }: Pick<EdgeTraffic, 'from' | 'calls'>,
  exits: readonly ExitId[],
): ExitTraffic[] {
  return calls === 0
    ? []
    : exits.map((exit) => ({ from, exit, calls, isShared: exits.length > 1 }));
}

/** An exit that goes back has no destination, so it gets the moves that nothing else explains. */
function waysBack(agent: Agent, stage: StageTraffic, edges: readonly EdgeTraffic[]): ExitTraffic[] {
  const exitsBack = stageById(agent, stage.id)?.exits.filter(({ goesBack }) => goesBack) ?? [];
  if (exitsBack.length === 0) {
    return [];
  }
  const moves = edges
    .filter(({ from, exits, isInFile }) => from === stage.id && isInFile && exits.length === 0)
    .filter(({ to }) => !stageById(agent, to)?.global)
    .reduce((sum, move) => sum + move.calls, 0);
  // One call can go back to several places.
  const calls = Math.min(moves, stage.calls);
  return along(
    { from: stage.id, calls },
    exitsBack.map(({ id }) => id),
  );
}
