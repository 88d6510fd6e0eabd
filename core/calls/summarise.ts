import type { Agent } from '../model/agent';
import type { Guarantee } from '../model/guarantee';
import { stageById } from '../model/stages';
import { titleOf } from '../runtime/log/node-names';
import { follow, type FollowedCall } from './followed-call';
import type { FoundCall } from './logs/choice';
import { keyOfCause, type Problem } from './problem';
import { brokenGuarantees } from './problems/broken-guarantee';
import { loops } from './problems/loop';
import { missingArguments } from './problems/missing-argument';
import { placeholderArguments, spokenPlaceholders } from './problems/placeholders';
import { stuckCalls } from './problems/stuck';
import { failedTools } from './problems/tool-failed';
import { unknownMoves } from './problems/unknown-move';
import type { CallSummary } from './report';

const FINDERS: readonly ((call: FollowedCall, guarantees: readonly Guarantee[]) => Problem[])[] = [
  unknownMoves,
  stuckCalls,
  loops,
  failedTools,
  missingArguments,
  spokenPlaceholders,
  placeholderArguments,
  brokenGuarantees,
];

/** All that a report keeps of a call. */
export function summarise(
  { id, file, line, log }: FoundCall,
  agent: Agent,
  guarantees: readonly Guarantee[],
): CallSummary {
  const call = follow(log, agent);
  const { run } = call;
  const path = log.hasRoute ? run.route : [];
  const gone = new Set(path.filter((stage) => !stageById(agent, stage)));
  return {
    id,
    file,
    line,
    ...log.facts,
    path,
    unknownMoves: unknownMovesIn(call),
    goneTitles: Array.from(gone, (stage) => [stage, titleOf(run.nodes, stage)]),
    turns: run.turn,
    hasWords: log.items.length > 0,
    hasRoute: log.hasRoute,
    isScrubbed: log.isScrubbed,
    hasUnreadItems: log.hasUnreadItems,
    problems: firstOfEachCause(FINDERS.flatMap((find) => find(call, guarantees))),
  };
}

function unknownMovesIn({ run, divergences }: FollowedCall): number[] {
  const events = new Set(divergences.map(({ event }) => event));
  const moves = run.entries.filter(({ kind }) => kind === 'move');
  // Without a starting state, the first move leads to the first stage of the path.
  const first = run.route.length - moves.length;
  return moves.flatMap(({ event }, index) => (events.has(event) ? first + index : []));
}

function firstOfEachCause(problems: readonly Problem[]): Problem[] {
  const firsts = new Map<string, Problem>();
  for (const problem of problems.toSorted((one, other) => one.event - other.event)) {
    const key = keyOfCause(problem);
    firsts.set(key, firsts.get(key) ?? problem);
  }
  return [...firsts.values()];
}
