import { soundAgentOf, type AgentFile } from '../../dialects/agent-file';
import type { Agent, StageId } from '../../model/agent';
import { ownsItsId } from '../../model/stages';
import type { Finding } from '../../rules/rule';
import { isIntact } from '../../syntax/json-tree';
import type { Span } from '../../syntax/span';
import type { CountTokens } from '../../tokens/counter';
import { graphOf, type AgentGraph } from './agent-graph';
import { breachesAmong, type DrawnBreach } from './breaches';
import type { Graph, GraphNode } from './graph';
import { isDrawnWhole, neighbourhood } from './neighbourhood';
import { notesOn, type Note } from './notes';

/** All that a view needs to draw a file. */
export interface Picture {
  readonly graph: Graph;
  readonly notes: readonly Note[];
  /** Of the whole agent, of which the graph may be a part. */
  readonly stateCount: number;
  readonly edgeCount: number;
  readonly isPartial: boolean;
  /** The nodes that a part leaves out, so that they can be searched. */
  readonly leftOut: readonly GraphNode[];
  /** Whether the model may move between nodes without an edge. */
  readonly isFlex: boolean;
  readonly breaches: readonly DrawnBreach[];
}

/** Where a node or an edge is written. */
export interface Source {
  readonly id: string;
  readonly kind: 'node' | 'edge';
  /** Absent for a missing node, which is only ever referred to. */
  readonly span?: Span;
  /** The part to put the cursor on. */
  readonly target: Span;
  /** For a stage, the id by which commands find it, unless an earlier one has taken it. */
  readonly stage?: StageId;
}

export interface NoPicture {
  readonly reason: string;
  /** A file that is `half-typed` is likely to have its graph again in a moment. */
  readonly cause: 'half-typed' | 'no-states' | 'no-agent';
  /** What a file with `no-states` lacks. */
  readonly noun?: string;
}

export interface ReportOptions {
  /** The id of the node whose neighbourhood is shown, if the graph is too large to show whole. */
  readonly around?: string;
  readonly findings: readonly Finding[];
  readonly count: CountTokens;
}

/** The file's agent if it has a graph, or why it has none. */
export function drawableAgentOf(file: AgentFile): Agent | NoPicture {
  const agent = soundAgentOf(file);
  if ('reason' in agent) {
    return { reason: agent.reason, cause: isIntact(file.tree) ? 'no-agent' : 'half-typed' };
  }
  const lack =
    agent.dialect.kind === 'flow'
      ? 'This flow has no nodes'
      : 'This agent has a single prompt and no states';
  const reason = `${lack}, so there is no graph to draw.`;
  const noun = agent.dialect.stageNoun;
  return agent.stages.length > 0 ? agent : { reason, cause: 'no-states', noun };
}

export function graphReport(
  agent: Agent,
  { around, findings, count }: ReportOptions,
): { picture: Picture; sources: Source[] } {
  const whole = graphOf(agent);
  const isPartial = !isDrawnWhole(whole.graph);
  const graph = isPartial ? neighbourhood(whole.graph, around) : whole.graph;
  const notes = notesOn(graph, whole, { agent, findings, count });
  const [stateCount, edgeCount] = [whole.stateById.size, whole.edgeById.size];
  const shown = new Set(graph.nodes.map(({ id }) => id));
  const leftOut = whole.graph.nodes.filter(({ id, isMissing }) => !isMissing && !shown.has(id));
  const [{ isFlex }, breaches] = [agent, breachesAmong(findings)];
  return {
    picture: { graph, notes, stateCount, edgeCount, isPartial, leftOut, isFlex, breaches },
    sources: sourcesOf(agent, whole, graph),
  };
}

/** Every state is listed, shown or not, so that the cursor can be followed to any of them. */
function sourcesOf(agent: Agent, { stateById, edgeById }: AgentGraph, shown: Graph): Source[] {
  const sources = new Map<string, Source>();
  for (const [id, stage] of stateById) {
    const { label, key, node } = stage;
    sources.set(id, {
      id,
      kind: 'node',
      span: node.span,
      target: (label ?? key ?? node).span,
      stage: ownsItsId(agent, stage) ? stage.id : undefined,
    });
  }
  const addIfMissing = (id: string, target: Span): void => {
    sources.set(id, sources.get(id) ?? { id, kind: 'node', target });
  };
  const start = shown.nodes.find((node) => node.isStart);
  if (start && agent.start) {
    addIfMissing(start.id, agent.start.span);
  }
  for (const { id, to } of shown.edges) {
    const exit = edgeById.get(id);
    if (exit) {
      const target = (exit.destination ?? exit.node).span;
      sources.set(id, { id, kind: 'edge', span: exit.node.span, target });
      if (to !== undefined) {
        addIfMissing(to, target);
      }
    }
  }
  return [...sources.values()];
}
