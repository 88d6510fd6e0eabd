import type { Agent, StageId } from '../../model/agent';
import { quote } from '../../syntax/wording';
import { titleOf } from '../log/node-names';
import type { Run } from '../log/run';

/** A point of a real call that today's file cannot follow. */
export interface Divergence {
  readonly event: number;
  /** How many lines the caller had said. */
  readonly turn: number;
  readonly message: string;
}

export interface LackAt extends Divergence {
  readonly lack: Lack;
}

/** What the call used, and today's file does not have. `from` is where the call was. */
export type Lack =
  | { readonly of: 'start'; readonly from?: undefined; readonly to: StageId }
  | { readonly of: 'stage' | 'edge'; readonly from: StageId | undefined; readonly to: StageId }
  | { readonly of: 'tool'; readonly from: StageId | undefined; readonly name: string };

/** For the event that `run` takes next or, with a lack of the start, its first. */
export function divergenceAt(agent: Agent, run: Run, lack: Lack): LackAt {
  const { eventCount, turn } = run;
  const what = describeLack(agent, run, lack);
  if (lack.of === 'start') {
    return { event: 0, turn, message: `The ${what}.`, lack };
  }
  const when = turn === 0 ? 'Before the first turn' : `In turn ${turn}`;
  return { event: eventCount, turn, message: `${when} the ${what}.`, lack };
}

/** A clause, less its opening "the". */
export function describeLack(
  { dialect }: Agent,
  { nodes }: Pick<Run, 'nodes'>,
  lack: Lack,
): string {
  const named = (id: StageId): string => quote(titleOf(nodes, id));
  const from = lack.from === undefined ? 'the agent' : named(lack.from);
  switch (lack.of) {
    case 'start':
      return `call began in ${named(lack.to)}, but the file has no such ${dialect.stageNoun}`;
    case 'stage':
      return `call moved to ${named(lack.to)}, but the file has no such ${dialect.stageNoun}`;
    case 'edge':
      return `call moved from ${from} to ${named(lack.to)}, but the file has no such edge`;
    case 'tool':
      return `model called ${quote(lack.name)}, but ${from} has no such tool`;
  }
}
