import type { Config } from '../../config/config';
import { readAgentFile, soundAgentOf, type AgentFile } from '../../dialects/agent-file';
import { canonicalAgent } from '../../dialects/canonical/agent';
import { onCommonGround } from '../../dialects/canonical/common-ground';
import type { CanonicalAgent } from '../../dialects/canonical/parts';
import type { Dialect } from '../../model/dialect';
import type { Guarantee } from '../../model/guarantee';
import type { Refusal } from '../../syntax/refusal';
import type { Change } from './change';
import { changedGraph, type ChangedGraph } from './changed-graph';
import { Comparison } from './compare';
import { findingChanges, tokenChanges, type TokenChange, type Version } from './consequences';

export interface AgentDiff {
  /** That of the new version or, if the file is gone, of the old one. */
  readonly kind: Dialect['kind'];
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
  guarantees: readonly Guarantee[] = [],
): Promise<AgentDiff> {
  const comparison = comparisonOf(before, after);
  const { labels, newName } = comparison;
  const edits = comparison.changes();
  const rest = {
    kind: (after.isAbsent ? before : after).agent.dialect.kind,
    graph: changedGraph(before.agent, after.agent, edits),
    notes: comparison.notes(),
  };
  // Some findings are about how the file is written. Two agents that mean the same do not differ.
  if (edits.length === 0) {
    return { changes: [], tokens: [], ...rest };
  }
  const findings = await findingChanges(before, after, newName, config, guarantees);
  const tokens = await tokenChanges(before.agent, after.agent, newName);
  return {
    changes: [...edits, ...findings].map((change) => labels.label(change)),
    tokens: tokens.map((change) => {
      const label = labels.ofStage(change.state);
      return label === undefined ? change : { ...change, label };
    }),
    ...rest,
  };
}

/** Finds what was edited, and not what follows from it. */
export function comparisonOf(before: Version, after: Version): Comparison {
  return new Comparison(canonicalBeside(before, after), canonicalBeside(after, before));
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

/** A version in the form in which it can be compared with the other. */
function canonicalBeside(own: Version, other: Version): CanonicalAgent {
  if (own.isAbsent) {
    return emptyLike(canonicalAgent(other.agent, other.file.tree));
  }
  const canonical = canonicalAgent(own.agent, own.file.tree);
  const isAlike = other.isAbsent ?? other.agent.dialect.kind === own.agent.dialect.kind;
  return isAlike ? canonical : onCommonGround(canonical, own.agent);
}

function emptyLike({ dialect, wrapper }: CanonicalAgent): CanonicalAgent {
  return {
    dialect,
    wrapper: wrapper && { settings: {} },
    prompt: '',
    start: undefined,
    settings: {},
    tools: [],
    stages: [],
    components: [],
  };
}
