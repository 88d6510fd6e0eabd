import type { Agent, Stage } from '../model/agent';
import { HANG_UP_NAME, toolOfNode } from '../model/node-tool';
import { allTools, stageNamed } from '../model/stages';
import type { Tool } from '../model/tool';
import { cachedPer } from '../syntax/cached';

/** What tests call each tool, a node that is its own tool included. A name may repeat. */
export const toolsByTestName = cachedPer((agent: Agent): ReadonlyMap<string, readonly Tool[]> => {
  const byName = new Map<string, Tool[]>();
  const add = (name: string | undefined, tool?: Tool): void => {
    if (name) {
      byName.set(name, [...(byName.get(name) ?? []), ...(tool ? [tool] : [])]);
    }
  };
  allTools(agent).forEach((tool) => add(tool.name?.value, tool));
  for (const stage of agent.stages) {
    const { name, tool } = toolOfNode(agent, stage) ?? {};
    // A function node's tool has a name of its own, and is listed already.
    add(name, tool?.name ? undefined : tool);
    if (stage.work.kind === 'end') {
      add(HANG_UP_NAME);
    }
  }
  return byName;
});

/** The node that a mock stands for, if it goes by the node's id or name and not by a tool's. */
export function stageMockedAs(agent: Agent, name: string): Stage | undefined {
  const stage = toolsByTestName(agent).has(name) ? undefined : stageNamed(agent, name);
  return stage && toolOfNode(agent, stage)?.aliases.includes(name) ? stage : undefined;
}

/** What to call a stage in a result: its title, and its id too where the title does not tell. */
export function describeStage(agent: Agent, name: string): string {
  const stage = stageNamed(agent, name);
  if (!stage) {
    return name;
  }
  return stageNamed(agent, stage.title) === stage ? stage.title : `${stage.title} (${stage.id})`;
}
