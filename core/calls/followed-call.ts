import type { Agent, StageId } from '../model/agent';
import type { RunEvent } from '../runtime/log/events';
import { titleOf } from '../runtime/log/node-names';
import type { Entry, Run } from '../runtime/log/run';
import { joined } from '../runtime/log/step';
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
  readonly steps: readonly Run[];
  readonly run: Run;
  readonly divergences: readonly LackAt[];
}

export type EntryOf<Kind extends Entry['kind']> = Extract<Entry, { kind: Kind }>;

export function follow(log: CallLog, agent: Agent): FollowedCall {
  const { events, steps, divergences } = followLog(log, agent);
  // After a swap the log goes on with the moves and tools of an agent that is not in this file.
  const handOver = steps.findIndex(({ entries }) => entries.some((each) => handsOver(agent, each)));
  const end = divergences.find(({ event }) => handOver >= 0 && event > handOver)?.event ?? Infinity;
  return {
    agent,
    log,
    events: events.slice(0, end),
    steps: steps.slice(0, end),
    run: joined(steps.slice(0, end)),
    divergences: divergences.filter(({ event }) => event < end),
  };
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
