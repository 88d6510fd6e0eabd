import type { Config } from '../../config/config';
import {
  readAgentFile,
  soundAgentOf,
  type AgentFile,
  type Refusal,
} from '../../dialects/agent-file';
import { canonicalAgent } from '../../dialects/canonical';
import type { Change } from './change';
import { changedGraph, type ChangedGraph } from './changed-graph';
import { compareAgents } from './compare';
import { findingChanges, tokenChanges, type TokenChange, type Version } from './consequences';

export interface AgentDiff {
  /** What was edited, then the findings gained and lost. */
  readonly changes: readonly Change[];
  readonly tokens: readonly TokenChange[];
  readonly graph: ChangedGraph;
}

export async function diffAgents(
  before: Version,
  after: Version,
  config: Config,
): Promise<AgentDiff> {
  const edits = compareAgents(canonicalAgent(before.agent), canonicalAgent(after.agent));
  const graph = changedGraph(before.agent, after.agent, edits);
  // Some findings are about how the file is written. Two agents that mean the same do not differ.
  if (edits.length === 0) {
    return { changes: [], tokens: [], graph };
  }
  const newNames = new Map(
    edits.flatMap((edit) => (edit.kind === 'state-renamed' ? [[edit.from, edit.to]] : [])),
  );
  const newName = (name: string): string => newNames.get(name) ?? name;
  return {
    changes: [...edits, ...(await findingChanges(before, after, newName, config))],
    tokens: await tokenChanges(before.agent, after.agent, newName),
    graph,
  };
}

/** A file as one side of a diff. Without a file, an agent with nothing in it. */
export function versionOf(file: AgentFile = readAgentFile('{"states": []}')): Version | Refusal {
  const agent = soundAgentOf(file);
  return 'reason' in agent ? agent : { file, agent };
}
