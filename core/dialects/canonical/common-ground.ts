import type { Agent, Stage } from '../../model/agent';
import { toolRunBy, toolsIn } from '../../model/stages';
import type { JsonRecord } from '../../syntax/json-node';
import { FLOW_KEYS, KEYS } from '../keys';
import { CONDITION_KEYS } from './flow-edge';
import type { CanonicalAgent, CanonicalEdge, CanonicalPart, CanonicalStage } from './parts';
import { without } from './settings';

/** What a node must say to be what every state is. */
const AS_A_STATE = new Map<string, readonly string[]>([
  [FLOW_KEYS.type, ['"conversation"', '"subagent"']],
  [FLOW_KEYS.instruction, ['{"type":"prompt"}']],
]);

/**
 * An agent in the terms that states and flows share, so that one can be compared with the other.
 * Each tool is the agent's, wherever it is defined, and a stage lists those that it can call.
 */
export function onCommonGround(canonical: CanonicalAgent, agent: Agent): CanonicalAgent {
  const { stages, components } = canonical;
  const tools = [canonical, ...components, ...stages].flatMap((holder) => holder.tools);
  return {
    ...canonical,
    spelling: undefined,
    tools: distinctTools(tools),
    stages: stages.map((stage, index) => commonStage(stage, toolNames(agent, agent.stages[index]))),
    components: components.map((component) => ({ ...component, tools: [] })),
  };
}

function distinctTools(tools: readonly CanonicalPart[]): CanonicalPart[] {
  const byContent = new Map(
    tools.map((tool) => [JSON.stringify([tool.name, tool.settings]), tool]),
  );
  return [...byContent]
    .sort(([first], [second]) => (first < second ? -1 : 1))
    .map(([, tool]) => ({ ...tool, id: undefined }));
}

function toolNames(agent: Agent, stage: Stage | undefined): string[] {
  const tools = stage ? [...toolsIn(agent, stage), toolRunBy(agent, stage)] : [];
  return tools.flatMap((tool) => tool?.name?.value ?? []).sort();
}

function commonStage(stage: CanonicalStage, tools: readonly string[]): CanonicalStage {
  const own = Object.entries(without(stage.settings, FLOW_KEYS.toolIds)).filter(
    ([key, value]) => !AS_A_STATE.get(key)?.includes(JSON.stringify(value)),
  );
  const offered: JsonRecord = tools.length > 0 ? { [KEYS.tools]: tools.join(', ') } : {};
  return {
    ...stage,
    settings: { ...Object.fromEntries(own), ...offered },
    spelling: undefined,
    edges: stage.edges.map(commonEdge),
    tools: [],
  };
}

function commonEdge(edge: CanonicalEdge): CanonicalEdge {
  const { [KEYS.description]: description, ...others } = edge.settings;
  const settings =
    description === undefined || edge.exit !== undefined
      ? edge.settings
      : { [CONDITION_KEYS.prompt]: description, ...others };
  return { ...edge, id: undefined, settings, spelling: undefined };
}
