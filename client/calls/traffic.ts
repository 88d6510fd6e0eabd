import type { CallsReport, StageTraffic } from '../../core/calls/report';
import { callsText, endedText, type Traffic } from '../../core/features/graph/traffic';

/** What the graph draws of a report. Nothing if no log tells its route, since all would look unused. */
export function trafficOf({ calls, routed, stages, edges }: CallsReport): Traffic | undefined {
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
        endings: stage.endings.map((ending) => ({ name: ending.reason, calls: ending.calls })),
        unknownMoves: unknown
          .filter(({ from }) => from === stage.id)
          .map((move) => ({ name: titles.get(move.to) ?? move.to, calls: move.calls })),
      })),
    exits: edges
      .filter((edge) => edge.calls > 0)
      .flatMap(({ from, exits, ...edge }) =>
        exits.map((exit) => ({ from, exit, calls: edge.calls, isShared: exits.length > 1 })),
      ),
    strayCalls: strays.length,
  };
}

/** `37 calls, 12 ended here`. */
export function trafficText(stage: StageTraffic): string {
  return stage.endedHere > 0 ? `${callsText(stage)}, ${endedText(stage)}` : callsText(stage);
}
