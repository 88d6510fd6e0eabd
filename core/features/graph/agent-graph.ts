import type { Agent, Exit, ExitId, Stage, StageId } from '../../model/agent';
import { componentEnteredBy, startOfComponent } from '../../model/components';
import { firstStage } from '../../model/stages';
import { endsCall } from '../../model/tool';
import { componentName, edgeTraits, nodeTraits } from './flow-traits';
import type { Graph, GraphEdge, GraphNode } from './graph';
import { nameLine, textLine } from './labels';

/** An agent's graph, and what in the agent each id stands for. */
export interface AgentGraph {
  readonly graph: Graph;
  readonly stateById: ReadonlyMap<string, Stage>;
  readonly edgeById: ReadonlyMap<string, Exit>;
}

/** Ids depend on those of stages and exits alone, so they hold between two versions of a file. */
export function graphOf(agent: Agent): AgentGraph {
  const isFlow = agent.dialect.kind === 'flow';
  const unique = idNumberer();
  const stateById = new Map(
    agent.stages.map((stage) => [unique(stage.key ? nodeIdOf(stage.id) : 'unnamed'), stage]),
  );
  const start = firstStage(agent);
  const nodes = new Map<string, GraphNode>();
  for (const [id, stage] of stateById) {
    const node = stateNode(agent, stage, id, stage === start);
    nodes.set(id, isFlow ? { ...node, ...nodeTraits(agent, stage) } : node);
  }
  if (agent.start && !start) {
    const node = missingNode(nodeIdOf(agent.start.value), agent.start.value, isFlow);
    nodes.set(node.id, { ...node, isStart: true });
  }

  const edgeById = new Map<string, Exit>();
  const edges: GraphEdge[] = [];
  for (const [from, stage] of stateById) {
    edges.push(...enteringEdges(agent, stage, from));
    for (const exit of stage.exits) {
      const edge = isFlow ? flowEdge(from, exit) : stateEdge(from, exit);
      const id = unique(edge.id);
      edgeById.set(id, exit);
      edges.push({ ...edge, id });
      if (edge.to !== undefined && !nodes.has(edge.to)) {
        const { component } = nodes.get(from) ?? {};
        nodes.set(edge.to, {
          ...missingNode(edge.to, exit.destination?.value, isFlow),
          ...(component && { component: { ...component, startsHere: false } }),
        });
      }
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

function edgeIdOf(from: string, way: string): string {
  return `${from}>${way}`;
}

/** The edge into the component that the node with this id runs, if it runs one. */
export function enteringEdgeIdOf(node: string): string {
  return edgeIdOf(node, 'enter');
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

function stateNode(agent: Agent, stage: Stage, id: string, isStart: boolean): GraphNode {
  const mayEndAnywhere =
    agent.generalTools.some(endsCall) ||
    !agent.listsGeneralTools ||
    !agent.dialect.fileHoldsGeneralTools;
  return {
    id,
    label: nameLine(stage.title),
    isStart,
    isEnding: stage.tools.some(endsCall) || (stage.exits.length === 0 && mayEndAnywhere),
    isMissing: false,
    tools: stage.tools.map((tool) => ({
      name: nameLine(tool.name?.value),
      endsCall: endsCall(tool),
    })),
  };
}

function missingNode(id: string, name: string | undefined, isFlow: boolean): GraphNode {
  const label = nameLine(name);
  const node = { id, label, isStart: false, isEnding: false, isMissing: true, tools: [] };
  return isFlow ? { ...node, kind: 'unknown' } : node;
}

/** A state's edge must have a destination, so one without is drawn as leading to a missing state. */
function stateEdge(from: string, exit: Exit): GraphEdge {
  const to = exit.to === undefined ? 'nowhere' : nodeIdOf(exit.to);
  return {
    id: edgeIdOf(from, to),
    from,
    to,
    condition: textLine(exit.description?.value),
    values: exit.parameters?.properties.map(({ name }) => nameLine(name.value)) ?? [],
  };
}

function flowEdge(from: string, exit: Exit): GraphEdge {
  const id = edgeIdOf(from, JSON.stringify(exit.id));
  return { id, from, to: exit.to && nodeIdOf(exit.to), ...edgeTraits(exit), values: [] };
}

/** From a component's node to where the component starts, if that is in the file. */
function enteringEdges(agent: Agent, stage: Stage, from: string): GraphEdge[] {
  const component = componentEnteredBy(agent, stage);
  const start = component && startOfComponent(agent, component);
  if (!start) {
    return [];
  }
  const condition = componentName(component);
  return [
    {
      id: enteringEdgeIdOf(from),
      from,
      to: nodeIdOf(start.id),
      kind: 'enter',
      condition,
      values: [],
    },
  ];
}
