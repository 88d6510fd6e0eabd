import { agentIdOf } from '../../dialects/agent-id';
import type { Agent } from '../../model/agent';
import { stageById } from '../../model/stages';
import type { CallLog } from '../../runtime/transcripts/call-log';
import { idOfLogged, stagesNamedIn } from '../../runtime/transcripts/logged-moves';
import { groupedBy } from '../../syntax/grouped';
import { counted, quote, quoteList } from '../../syntax/wording';
import { compareRanks } from '../ranks';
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
  readonly agent: Agent;
  readonly askedId: string | undefined;
  /** What the host calls the option for that id, if it has one. */
  readonly idOption?: string;
}

export interface Chosen<Kept> {
  readonly kept: Kept[];
  readonly skipped: Skipped[];
  readonly notes: string[];
}

interface Copy<Kept> {
  readonly id: string;
  readonly fullness: readonly number[];
  readonly file: string;
  readonly agentId: string | undefined;
  /** Whether the log names a stage of the file. */
  readonly fits: boolean;
  readonly kept: Kept;
}

/** Chooses the calls that count: of each the fullest copy, and none of another agent. It holds no log. */
export class Choice<Kept> {
  readonly #copies = new Map<string, Copy<Kept>>();

  /** Without an owner, all calls count. */
  constructor(private readonly owner?: Owner) {}

  /** `keep` runs only if this is the best copy so far. */
  offer({ id, file, log }: FoundCall, keep: () => Kept): void {
    const fullness = fullnessOf(log);
    // Until it is known whose calls count, one agent's must not oust another's of the same id.
    const key = JSON.stringify([id, log.facts.agentId]);
    const other = this.#copies.get(key)?.fullness;
    if (!other || compareRanks(fullness, other) > 0) {
      const fits = this.owner !== undefined && namesStageOf(this.owner.agent, log);
      this.#copies.set(key, { id, fullness, file, agentId: log.facts.agentId, fits, kept: keep() });
    }
  }

  chosen(): Chosen<Kept> {
    const copies = [...this.#copies.values()];
    const ownId = this.owner && agentIdOf(this.owner.agent);
    // A copy of an agent has another id and the same text, and most exports have no id.
    const wanted = this.owner?.askedId ?? agentIdsOf(copies).find((id) => id === ownId);
    const ids = new Set(
      wanted === undefined ? agentIdsOf(copies.filter(({ fits }) => fits)) : [wanted],
    );
    const isOther = ({ agentId }: Copy<Kept>): boolean =>
      ids.size > 0 && agentId !== undefined && !ids.has(agentId);
    const own = copies.filter((copy) => !isOther(copy));
    return {
      kept: Array.from(groupedBy(own, ({ id }) => id).values(), (same) => fullestOf(same).kept),
      skipped: ofOtherAgents(copies.filter(isOther), wanted === undefined ? noFit(this.owner) : ''),
      notes: wanted === undefined ? doubtsAbout(agentIdsOf(own), ownId) : [],
    };
  }
}

/** Webhooks send a call when it starts, when it ends and once it is analysed. The first difference decides. */
export function fullnessOf({ hasRoute, items, isScrubbed, facts, fieldCount }: CallLog): number[] {
  return [hasRoute, items.length, facts.status === 'ended', !isScrubbed, fieldCount].map(Number);
}

function fullestOf<Kept>(copies: readonly Copy<Kept>[]): Copy<Kept> {
  return copies.reduce((best, each) =>
    compareRanks(each.fullness, best.fullness) > 0 ? each : best,
  );
}

function namesStageOf(agent: Agent, log: CallLog): boolean {
  return stagesNamedIn(log).some((stage) => stageById(agent, idOfLogged(agent, stage)));
}

function ofOtherAgents(copies: readonly Copy<unknown>[], why: string): Skipped[] {
  return Array.from(
    groupedBy(copies, ({ file }) => file),
    ([file, others]) => ({
      file,
      cause: 'other-agent',
      reason: `Left out: ${counted(others.length, 'call')} of another agent, ${quoteList(agentIdsOf(others), 3)}.${why}`,
    }),
  );
}

function noFit(owner: Owner | undefined): string {
  const wayOut = owner?.idOption ? ` To read it anyway, give its id to ${owner.idOption}.` : '';
  return ` Its routes do not touch this file.${wayOut}`;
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
