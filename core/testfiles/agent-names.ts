import type { Agent, Stage } from '../model/agent';
import { allTools, stageNamed } from '../model/stages';
import type { Tool } from '../model/tool';
import { cachedPer } from '../syntax/cached';

/** What tests call each tool, a node that is its own tool included. A name may repeat. */
export const toolsByTestName = cachedPer((agent: Agent): ReadonlyMap<string, readonly Tool[]> => {
  const byName = new Map<string, Tool[]>();
  const add = (name: string | undefined, tool: Tool | undefined): void => {
    if (name && tool) {
      byName.set(name, [...(byName.get(name) ?? []), tool]);
    }
  };
  allTools(agent).forEach((tool) => add(tool.name?.value, tool));
  for (const { work } of agent.stages) {
    if (work.kind === 'run') {
      add(work.toolName, work.tool);
    }
  }
  return byName;
});

/** The node that a mock stands for, if it goes by the node's id or name and not by a tool's. */
export function stageMockedAs(agent: Agent, name: string): Stage | undefined {
  const stage = toolsByTestName(agent).has(name) ? undefined : stageNamed(agent, name);
  return stage?.work.kind === 'run' ? stage : undefined;
}

/** What to call a stage in a result: its title, and its id too where the title does not tell. */
export function describeStage(agent: Agent, name: string): string {
  const stage = stageNamed(agent, name);
  if (!stage) {
    return name;
  }
  return stageNamed(agent, stage.title) === stage ? stage.title : `${stage.title} (${stage.id})`;
}
