import type { Agent, StageId } from '../model/agent';
import { stageById, stageIds } from '../model/stages';
import { groupedBy } from '../syntax/grouped';
import type { CallSummary, EdgeTraffic, Ending, StageTraffic } from './report';

/** The platforms' reasons for a call that the agent ended or passed on. */
export const AGENTS_OWN_ENDINGS: ReadonlySet<string | undefined> = new Set([
  'agent_hangup',
  'call_transfer',
  'transfer_bridged',
]);

export function stageTraffic(agent: Agent, calls: readonly CallSummary[]): StageTraffic[] {
  const visits = groupedBy(
    calls.flatMap(({ path }) => [...new Set(path)]),
    (id) => id,
  );
  const lasts = groupedBy(calls.filter(hasEnded), ({ path }) => path.at(-1));
  const goneTitles = new Map(calls.flatMap((call) => call.goneTitles));
  return [...stageIds(agent), ...goneTitles.keys()].map((id) => {
    const stage = stageById(agent, id);
    const endedHere = lasts.get(id) ?? [];
    return {
      id,
      title: stage?.title ?? goneTitles.get(id) ?? id,
      isInFile: stage !== undefined,
      calls: visits.get(id)?.length ?? 0,
      endedHere: endedHere.length,
      endings: endingsOf(endedHere),
    };
  });
}

export function edgeTraffic(agent: Agent, calls: readonly CallSummary[]): EdgeTraffic[] {
  type Tally = Pick<EdgeTraffic, 'from' | 'to'> & { isInFile: boolean; calls: Set<CallSummary> };
  const tallies = new Map<string, Tally>();
  const tallyOf = (from: StageId, to: StageId): Tally => {
    const key = JSON.stringify([from, to]);
    const tally = tallies.get(key) ?? { from, to, isInFile: true, calls: new Set() };
    tallies.set(key, tally);
    return tally;
  };
  const exitsOf = (id: StageId) => stageById(agent, id)?.exits ?? [];
  for (const from of stageIds(agent)) {
    exitsOf(from).forEach(
      ({ to }) => to !== undefined && stageById(agent, to) && tallyOf(from, to),
    );
  }
  for (const call of calls) {
    const unknown = new Set(call.unknownMoves);
    call.path.forEach((to, index) => {
      const from = call.path[index - 1];
      if (from !== undefined) {
        const tally = tallyOf(from, to);
        tally.calls.add(call);
        tally.isInFile &&= !unknown.has(index);
      }
    });
  }
  return Array.from(tallies.values(), (tally) => ({
    ...tally,
    exits: exitsOf(tally.from).flatMap(({ id, to }) => (to === tally.to ? id : [])),
    calls: tally.calls.size,
  }));
}

export function endingsOf(calls: readonly CallSummary[]): Ending[] {
  const byReason = groupedBy(calls.filter(hasEnded), reasonOf);
  return Array.from(byReason, ([reason, { length }]) => ({ reason, calls: length })).sort(
    (one, other) => other.calls - one.calls,
  );
}

/** The reason under which the call is counted. Nothing while it goes on. */
export function endingOf(call: CallSummary): string | undefined {
  return hasEnded(call) ? reasonOf(call) : undefined;
}

function reasonOf({ ended }: CallSummary): string {
  return ended ?? 'unknown';
}

function hasEnded({ status }: CallSummary): boolean {
  return status !== 'ongoing';
}
