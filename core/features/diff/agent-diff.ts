import type { Config } from '../../config/config';
import { readAgentFile, soundAgentOf, type AgentFile } from '../../dialects/agent-file';
import { canonicalAgent, type CanonicalAgent } from '../../dialects/canonical';
import type { Refusal } from '../../syntax/refusal';
import type { Change } from './change';
import { changedGraph, type ChangedGraph } from './changed-graph';
import { compareAgents } from './compare';
import { findingChanges, tokenChanges, type TokenChange, type Version } from './consequences';

export interface AgentDiff {
  /** What was edited, then the findings gained and lost. */
  readonly changes: readonly Change[];
  readonly tokens: readonly TokenChange[];
  readonly graph: ChangedGraph;
  /** Sentences on what differs but is no change, or could not be compared. */
  readonly notes: readonly string[];
}

export async function diffAgents(
  before: Version,
  after: Version,
  config: Config,
): Promise<AgentDiff> {
  const { edits, notes } = compareAgents(canonicalOf(before), canonicalOf(after));
  const graph = changedGraph(before.agent, after.agent, edits);
  // Some findings are about how the file is written. Two agents that mean the same do not differ.
  if (edits.length === 0) {
    return { changes: [], tokens: [], graph, notes };
  }
  const newNames = new Map(
    edits.flatMap((edit) => (edit.kind === 'state-renamed' ? [[edit.from, edit.to]] : [])),
  );
  const newName = (name: string): string => newNames.get(name) ?? name;
  return {
    changes: [...edits, ...(await findingChanges(before, after, newName, config))],
    tokens: await tokenChanges(before.agent, after.agent, newName),
    graph,
    notes,
  };
}

/** A file as one side of a diff. Without a file, an agent with nothing in it. */
export function versionOf(given?: AgentFile): Version | Refusal {
  const file = given ?? readAgentFile('{"states": []}');
  const agent = soundAgentOf(file);
  if ('reason' in agent) {
    return agent;
  }
  return given ? { file, agent } : { file, agent, isAbsent: true };
}

function canonicalOf({ file, agent, isAbsent }: Version): CanonicalAgent | undefined {
  return isAbsent ? undefined : canonicalAgent(agent, file.tree);
}
