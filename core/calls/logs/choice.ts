import type { CallLog } from '../../runtime/transcripts/call-log';
import { groupedBy } from '../../syntax/grouped';
import { counted, quote, quoteList } from '../../syntax/wording';
import type { Skipped } from '../report';

export interface FoundCall {
  /** The platform's id or, for a log without one, its file and its number there. */
  readonly id: string;
  readonly file: string;
  /** The line of that file on which the call starts, from 1. */
  readonly line: number;
  readonly log: CallLog;
}

/** Whose calls count. */
export interface Owner {
  readonly id: string | undefined;
  /** If not, it is the file's own id. A copy of an agent has another id and the same text. */
  readonly isAskedFor: boolean;
}

export interface Chosen<Kept> {
  readonly kept: Kept[];
  readonly skipped: Skipped[];
  readonly notes: string[];
}

interface Copy<Kept> {
  readonly fullness: readonly number[];
  readonly file: string;
  readonly agentId: string | undefined;
  readonly kept: Kept;
}

/** Chooses the calls that count: of each the fullest copy, and none of another agent. It holds no log. */
export class Choice<Kept> {
  readonly #copies = new Map<string, Copy<Kept>>();

  get size(): number {
    return this.#copies.size;
  }

  /** `keep` runs only if this is the best copy so far. */
  offer({ id, file, log }: FoundCall, keep: () => Kept): void {
    const fullness = fullnessOf(log);
    const other = this.#copies.get(id)?.fullness;
    const lead = fullness.map((each, index) => each - (other?.[index] ?? -1)).find(Boolean) ?? 0;
    if (lead > 0) {
      this.#copies.set(id, { fullness, file, agentId: log.facts.agentId, kept: keep() });
    }
  }

  chosen({ id, isAskedFor }: Owner): Chosen<Kept> {
    const copies = [...this.#copies.values()];
    const agentIds = agentIdsOf(copies);
    const wanted = id !== undefined && (isAskedFor || agentIds.includes(id)) ? id : undefined;
    const isOther = ({ agentId = wanted }: Copy<Kept>) =>
      wanted !== undefined && agentId !== wanted;
    return {
      kept: copies.filter((copy) => !isOther(copy)).map(({ kept }) => kept),
      skipped: ofOtherAgents(copies.filter(isOther)),
      notes: wanted === undefined ? doubtsAbout(agentIds, id) : [],
    };
  }
}

/** Webhooks send a call when it starts, when it ends and once it is analysed. The first difference decides. */
export function fullnessOf({ hasRoute, items, isScrubbed, facts, fieldCount }: CallLog): number[] {
  return [hasRoute, items.length, facts.status === 'ended', !isScrubbed, fieldCount].map(Number);
}

function ofOtherAgents(copies: readonly Copy<unknown>[]): Skipped[] {
  return Array.from(
    groupedBy(copies, ({ file }) => file),
    ([file, others]) => ({
      file,
      cause: 'other-agent',
      reason: `Left out: ${counted(others.length, 'call')} of another agent, ${quoteList(agentIdsOf(others), 3)}.`,
    }),
  );
}

function agentIdsOf(copies: readonly Copy<unknown>[]): string[] {
  return [...new Set(copies.flatMap(({ agentId }) => agentId ?? []))];
}

function doubtsAbout(agentIds: readonly string[], id: string | undefined): string[] {
  const listed = quoteList(agentIds, 3);
  if (id !== undefined && agentIds.length > 0) {
    return [
      `The file is of the agent ${quote(id)}, but the calls are of ${listed}. All were read.`,
    ];
  }
  return agentIds.length > 1
    ? [`The calls are of several agents, ${listed}, and the file has no id. All were read.`]
    : [];
}
