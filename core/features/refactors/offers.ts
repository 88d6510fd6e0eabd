import { destinationTest } from '../../edits/edges';
import type { Agent, Stage } from '../../model/agent';
import { firstStage, stageAt, stageById } from '../../model/stages';
import type { Tool } from '../../model/tool';
import { touches } from '../../syntax/span';
import {
  newStart,
  newState,
  newTool,
  newTransition,
  newTransitionToNewState,
  newValue,
  stateDeletion,
  toolMove,
  transitionDeletion,
  type Refactor,
} from './refactors';

/** A menu cannot list every state of a large agent. */
const MAX_CHOICES = 5;

/** The refactors for what is at the cursor, the innermost thing first. */
export function refactorsAt(agent: Agent, offset: number): Refactor[] {
  const stage = stageAt(agent, offset);
  const tool = (stage?.tools ?? agent.generalTools).find(({ node }) => touches(node.span, offset));
  if (!stage) {
    const moves = tool && homesFor(agent, tool).map((home) => toolMove(agent, tool, home));
    return [...(moves ?? []), newState(agent)];
  }
  const exit = stage.exits.find(({ node }) => touches(node.span, offset));
  const exits = exit ? [exit] : stage.exits.slice(0, MAX_CHOICES);
  const values = exits.map((each) => newValue(agent, each));
  const transitions = likelyDestinations(agent, stage).map(({ id }) =>
    newTransition(agent, stage, id),
  );
  return [
    ...(tool ? [toolMove(agent, tool, undefined)] : []),
    ...(exit ? [...values, transitionDeletion(agent, stage, exit)] : []),
    ...transitions,
    newTransitionToNewState(agent, stage),
    ...(exit ? [] : values),
    newTool(agent, stage),
    newState(agent),
    newStart(agent, stage),
    stateDeletion(agent, stage),
  ];
}

/** Where a new edge from the state can lead: the states after it, then those before it. */
export function possibleDestinations(agent: Agent, stage: Stage): Stage[] {
  const index = agent.stages.indexOf(stage);
  const stages = [...agent.stages.slice(index), ...agent.stages.slice(0, index)];
  const isAllowed = destinationTest(agent, stage);
  return [...new Set(stages.map(({ id }) => id))]
    .filter(isAllowed)
    .flatMap((id) => stageById(agent, id) ?? []);
}

/** The next few states, and the way back to the start. */
function likelyDestinations(agent: Agent, stage: Stage): Stage[] {
  const start = firstStage(agent);
  return possibleDestinations(agent, stage).filter(
    (other, index) => index < MAX_CHOICES || other === start,
  );
}

/** The states whose prompts name the tool come first. */
function homesFor({ stages }: Agent, { name }: Tool): Stage[] {
  const naming = stages.filter(({ prompt }) => name && prompt?.value.includes(name.value));
  return [...new Set([...naming, ...stages])].slice(0, MAX_CHOICES);
}
