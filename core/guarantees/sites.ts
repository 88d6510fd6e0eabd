import type { Agent, Stage } from '../model/agent';
import { componentEnteredBy, isFlex, stagesWithin } from '../model/components';
import type { Subject } from '../model/guarantee';
import { HANG_UP_NAME, toolOfNode } from '../model/node-tool';
import { sharedToolsOf, sharedToolWithKey, stageNamed, toolsIn } from '../model/stages';
import type { Tool } from '../model/tool';
import { cachedPer } from '../syntax/cached';
import type { JsonString } from '../syntax/json-string';

/** How a visit or a call comes about in a stage. */
export interface Site {
  /** `always`: once on each visit. `choice`: as often as the model likes, if at all. */
  readonly happens: 'always' | 'choice';
  readonly tool?: Tool;
  /** What puts it there. */
  readonly cause: JsonString | undefined;
}

/** With no stage, in a single-prompt agent. */
export function sitesIn(agent: Agent, stage: Stage | undefined, { kind, name }: Subject): Site[] {
  if (kind === 'visit') {
    const isHere = stage !== undefined && stage === stageNamed(agent, name);
    return isHere ? [{ happens: 'always', cause: nameOf(stage) }] : [];
  }
  const offered = toolsOffered(agent, stage)
    .filter((tool) => tool.name?.value === name)
    .map((tool): Site => ({ happens: 'choice', tool, cause: causeOf(agent, stage, tool) }));
  return [...offered, ...(stage ? runsIn(agent, stage, name) : [])];
}

/** In flex mode the model has the tools of all stages at once. */
export function toolsOffered(agent: Agent, stage: Stage | undefined): readonly Tool[] {
  if (stage && isFlex(agent, stage.component)) {
    // The model has no turn in a node that ends the call.
    return stage.work.kind === 'end' ? [] : toolsOfAll(agent)(stagesWithin(agent, stage.component));
  }
  return !stage || stage.work.kind === 'talk' ? toolsIn(agent, stage) : [];
}

/** Whether a stage runs nodes that the file does not show, which may call anything. */
export function isHidden(agent: Agent, stage: Stage): boolean {
  const { kind } = stage.work;
  return kind === 'unknown' || (kind === 'enter' && !componentEnteredBy(agent, stage));
}

export function nameOf({ label, key }: Stage): JsonString | undefined {
  return label ?? key;
}

function runsIn(agent: Agent, stage: Stage, name: string): Site[] {
  const { work, component, toolReferences } = stage;
  const cause = toolReferences[0]?.key ?? nameOf(stage);
  if (work.kind === 'end') {
    return name === HANG_UP_NAME && !component ? [{ happens: 'always', cause }] : [];
  }
  const run = toolOfNode(agent, stage);
  if (work.kind !== 'run' || run?.name !== name) {
    return [];
  }
  const site: Site = { happens: 'always', tool: run.tool, cause };
  if (!isFlex(agent, component)) {
    return [site];
  }
  // In flex mode the model calls a function node's tool itself, and may repeat an extraction.
  const chosen: Site = { ...site, happens: 'choice' };
  if (!work.tool) {
    return [chosen];
  }
  return work.tool.effect.kind === 'extract' ? [site, chosen] : [site];
}

const toolsOfAll = cachedPer((agent: Agent) =>
  cachedPer((stages: readonly Stage[]) =>
    stages.flatMap((stage) => [...sharedToolsOf(agent, stage), ...stage.tools]),
  ),
);

function causeOf(agent: Agent, stage: Stage | undefined, tool: Tool): JsonString | undefined {
  const reference = stage?.toolReferences.find(
    ({ key }) => sharedToolWithKey(agent, stage, key.value) === tool,
  );
  return reference?.key ?? tool.name;
}
