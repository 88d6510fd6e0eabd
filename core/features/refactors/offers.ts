import { destinationTest } from '../../edits/edges';
import { soleToolOf } from '../../edits/flows/function-node';
import type { Agent, Exit, Stage } from '../../model/agent';
import { stagesWithin } from '../../model/components';
import type { Component } from '../../model/stage';
import { firstStage, stageAt, stageById, toolsIn } from '../../model/stages';
import type { Tool } from '../../model/tool';
import { touches } from '../../syntax/span';
import {
  exitDeletion,
  functionNode,
  newExit,
  newExitToNewStage,
  newStage,
  newStart,
  newTool,
  newValue,
  stageDeletion,
  toolGrant,
  toolMove,
  type Refactor,
} from './refactors';

/** A menu cannot list every stage of a large agent. */
const MAX_CHOICES = 5;

/** The refactors for what is at the cursor, the innermost thing first. */
export function refactorsAt(agent: Agent, offset: number): Refactor[] {
  const stage = stageAt(agent, offset);
  const tool = (stage?.tools ?? agent.generalTools).find(({ node }) => touches(node.span, offset));
  if (!stage) {
    const moves = tool && homesFor(agent, tool).map((home) => toolMove(agent, tool, home));
    const component = agent.components.find(({ node }) => touches(node.span, offset));
    return [...(moves ?? []), newStage(agent, { component })];
  }
  const exit = stage.exits.find(({ node }) => touches(node.span, offset));
  const soleTool = soleToolOf(agent, stage);
  const values = carriersOfValues(agent, stage, exit).map((each) => newValue(agent, each));
  return [
    ...(tool ? [toolMove(agent, tool, undefined)] : []),
    ...(exit ? [...values, exitDeletion(agent, stage, exit)] : []),
    ...likelyDestinations(agent, stage).map((to) => newExit(agent, stage, to)),
    newExitToNewStage(agent, stage),
    ...(exit ? [] : values),
    ...toolsNamedBy(agent, stage).map((each) => toolGrant(agent, stage, each)),
    newTool(agent, stage),
    ...(soleTool ? [functionNode(agent, stage, soleTool)] : []),
    newStage(agent, { beside: stage }),
    newStart(agent, stage),
    stageDeletion(agent, stage),
  ];
}

/** Where a new edge from the stage can lead: the stages after it, then those before it. */
export function possibleDestinations(agent: Agent, stage: Stage): Stage[] {
  const stages = stagesWithin(agent, stage.component);
  const index = stages.indexOf(stage);
  const ids = [...stages.slice(index), ...stages.slice(0, index)].map(({ id }) => id);
  const isAllowed = destinationTest(agent, stage);
  return [...new Set(ids)]
    .flatMap((id) => stageById(agent, id) ?? [])
    .filter(({ key }) => isAllowed(key?.value ?? ''));
}

/** The tools of a flow that a node could call by their ids, and cannot yet. */
export function possibleTools(agent: Agent, stage: Stage): Tool[] {
  const taken = new Set(toolsIn(agent, stage).map(({ name }) => name?.value));
  return toolsWithinReach(agent, stage.component).filter(({ name }) => !taken.has(name?.value));
}

/** The tools that the nodes of a component or, with none, of the flow can name: one for each id. */
export function toolsWithinReach(agent: Agent, component: Component | undefined): Tool[] {
  const inComponents = new Set(agent.components.flatMap(({ tools }) => tools));
  const tools = component?.tools ?? agent.sharedTools.filter((tool) => !inComponents.has(tool));
  return tools.filter(
    (tool) => tool.key?.value && tool === tools.find(({ key }) => key?.value === tool.key?.value),
  );
}

/** The edges of a flow have no parameters. */
export function passesValues({ dialect }: Agent): boolean {
  return dialect.kind === 'states';
}

function carriersOfValues(agent: Agent, stage: Stage, atCursor: Exit | undefined): Exit[] {
  const exits = atCursor ? [atCursor] : stage.exits.slice(0, MAX_CHOICES);
  return passesValues(agent) ? exits : [];
}

/** The next few stages that no edge leads to from here, and the way back to the start. */
function likelyDestinations(agent: Agent, stage: Stage): Stage[] {
  const start = firstStage(agent);
  const linked = new Set(stage.exits.map(({ to }) => to));
  return possibleDestinations(agent, stage)
    .filter(({ id }) => !linked.has(id))
    .filter((other, index) => index < MAX_CHOICES || other === start);
}

function toolsNamedBy(agent: Agent, stage: Stage): Tool[] {
  return possibleTools(agent, stage)
    .filter((tool) => isNamedIn(stage, tool))
    .slice(0, MAX_CHOICES);
}

/** The states whose prompts name the tool come first. */
function homesFor({ stages }: Agent, tool: Tool): Stage[] {
  const naming = stages.filter((stage) => isNamedIn(stage, tool));
  return [...new Set([...naming, ...stages])].slice(0, MAX_CHOICES);
}

function isNamedIn({ prompt }: Stage, { name }: Tool): boolean {
  return name !== undefined && prompt !== undefined && prompt.value.includes(name.value);
}
