import { maskSecrets } from '../../dialects/secrets';
import type { Agent, Exit, ExitId, Stage, StageId } from '../../model/agent';
import { firstStage } from '../../model/stages';
import { endsCall } from '../../model/tool';
import type { Graph, GraphEdge, GraphNode } from './graph';

/** An agent's graph, and what in the agent each id stands for. */
export interface AgentGraph {
  readonly graph: Graph;
  readonly stateById: ReadonlyMap<string, Stage>;
  readonly edgeById: ReadonlyMap<string, Exit>;
}

const NO_NAME = '(no name)';

/** Ids depend on those of stages and exits alone, so they hold across edits and between two versions of a file. */
export function graphOf(agent: Agent): AgentGraph {
  const stateById = new Map<string, Stage>();
  const edgeById = new Map<string, Exit>();
  const nodes = new Map<string, GraphNode>();
  const edges: GraphEdge[] = [];
  const unique = idNumberer();
  const start = firstStage(agent);
  const mayEndAnywhere =
    agent.generalTools.some(endsCall) ||
    !agent.listsGeneralTools ||
    !agent.dialect.fileHoldsGeneralTools;

  for (const stage of agent.stages) {
    const id = unique(stage.key ? nodeIdOf(stage.id) : 'unnamed');
    stateById.set(id, stage);
    nodes.set(id, {
      id,
      label: labelOf(stage.label?.value),
      isStart: stage === start,
      isEnding: stage.tools.some(endsCall) || (stage.exits.length === 0 && mayEndAnywhere),
      isMissing: false,
      tools: stage.tools.map((tool) => ({
        name: labelOf(tool.name?.value),
        endsCall: endsCall(tool),
      })),
    });
  }
  if (agent.start && !start) {
    const node = missingNode(agent.start.value);
    nodes.set(node.id, { ...node, isStart: true });
  }
  for (const [from, stage] of stateById) {
    for (const exit of stage.exits) {
      const placeholder = missingNode(exit.to);
      const to = placeholder.id;
      const id = unique(edgeIdOf(from, exit.id ? JSON.stringify(exit.id) : to));
      nodes.set(to, nodes.get(to) ?? placeholder);
      edgeById.set(id, exit);
      edges.push({
        id,
        from,
        to,
        condition: oneLine(maskSecrets(exit.description?.value ?? '')),
        values: exit.parameters?.properties.map(({ name }) => labelOf(name.value)) ?? [],
      });
    }
  }
  return { graph: { nodes: [...nodes.values()], edges }, stateById, edgeById };
}

/** The node of the first stage with this id. */
export function nodeIdOf(stage: string): string {
  return JSON.stringify(stage);
}

/** The edge of a stage's first exit with this id. */
export function edgeIdFor(stage: StageId, exit: ExitId): string {
  return edgeIdOf(nodeIdOf(stage), JSON.stringify(exit));
}

/** The id of the first edge between the nodes with these ids. */
export function edgeIdOf(from: string, to: string): string {
  return `${from}>${to}`;
}

function missingNode(name: string | undefined): GraphNode {
  return {
    id: name === undefined ? 'nowhere' : nodeIdOf(name),
    label: labelOf(name),
    isStart: false,
    isEnding: false,
    isMissing: true,
    tools: [],
  };
}

/** Gives an id back as it is the first time, and with a number each time after that. */
export function idNumberer(): (id: string) => string {
  const uses = new Map<string, number>();
  return (id) => {
    const count = (uses.get(id) ?? 0) + 1;
    uses.set(id, count);
    return count === 1 ? id : `${id}#${count}`;
  };
}

function labelOf(name = ''): string {
  return oneLine(name) || NO_NAME;
}

/** XML cannot hold control characters or half of a pair, and direction overrides reorder a line. */
function oneLine(text: string): string {
  return text
    .replace(/\s+/g, ' ')
    .replace(/[\p{Cc}\p{Cs}\u202A-\u202E\u2066-\u2069\uFFFE\uFFFF]/gu, '\uFFFD')
    .trim();
}
