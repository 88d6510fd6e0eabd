import type { Agent, StageId } from '../model/agent';
import type { RunEvent } from '../runtime/log/events';
import { titleOf } from '../runtime/log/node-names';
import type { Entry, Run } from '../runtime/log/run';
import { runOf } from '../runtime/log/step';
import type { CallLog } from '../runtime/transcripts/call-log';
import type { LackAt } from '../runtime/transcripts/divergence';
import { followLog } from '../runtime/transcripts/import-call';
import { quote } from '../syntax/wording';
import { toolAt } from './places';

/** A real call, read against today's file. */
export interface FollowedCall {
  readonly agent: Agent;
  readonly log: CallLog;
  readonly events: readonly RunEvent[];
  readonly run: Run;
  readonly divergences: readonly LackAt[];
}

export type EntryOf<Kind extends Entry['kind']> = Extract<Entry, { kind: Kind }>;

export function follow(log: CallLog, agent: Agent): FollowedCall {
  const { events, divergences } = followLog(log, agent);
  const run = runOf(events);
  // After a swap the log goes on with the moves and tools of an agent that is not in this file.
  const handOver = run.entries.find((entry) => handsOver(agent, entry))?.event ?? Infinity;
  const end = divergences.find(({ event }) => event > handOver)?.event;
  if (end === undefined) {
    return { agent, log, events, run, divergences };
  }
  const own = events.slice(0, end);
  const before = divergences.filter(({ event }) => event < end);
  return { agent, log, events: own, run: runOf(own), divergences: before };
}

export function handsOver(agent: Agent, entry: Entry): boolean {
  return (
    entry.kind === 'tool' &&
    entry.result.successful &&
    toolAt(agent, entry.state, entry.name)?.effect.kind === 'hand-over'
  );
}

export function quotedTitle({ run }: FollowedCall, stage: StageId): string {
  return quote(titleOf(run.nodes, stage));
}
