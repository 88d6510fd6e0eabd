import { destinationTest } from '../../edits/edges';
import type { Agent, State } from '../../model/agent';
import { firstState, stateAt, stateNamed } from '../../model/stages';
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
  const state = stateAt(agent, offset);
  const tool = (state?.tools ?? agent.generalTools).find(({ node }) => touches(node.span, offset));
  if (!state) {
    const moves = tool && homesFor(agent, tool).map((home) => toolMove(agent, tool, home));
    return [...(moves ?? []), newState(agent)];
  }
  const edge = state.edges.find(({ node }) => touches(node.span, offset));
  const edges = edge ? [edge] : state.edges.slice(0, MAX_CHOICES);
  const values = edges.map((each) => newValue(agent, state, each));
  const transitions = likelyDestinations(agent, state).map((name) =>
    newTransition(agent, state, name),
  );
  return [
    ...(tool ? [toolMove(agent, tool, undefined)] : []),
    ...(edge ? [...values, transitionDeletion(state, edge)] : []),
    ...transitions,
    newTransitionToNewState(agent, state),
    ...(edge ? [] : values),
    newTool(agent, state),
    newState(agent),
    newStart(agent, state),
    stateDeletion(agent, state),
  ];
}

/** Where a new edge from the state can lead: the states after it, then those before it. */
export function possibleDestinations(agent: Agent, state: State): string[] {
  const index = agent.states.indexOf(state);
  const states = [...agent.states.slice(index), ...agent.states.slice(0, index)];
  const names = new Set(states.map(({ name }) => name?.value ?? ''));
  return [...names].filter(destinationTest(agent, state));
}

/** The next few states, and the way back to the start. */
function likelyDestinations(agent: Agent, state: State): string[] {
  const start = firstState(agent);
  return possibleDestinations(agent, state).filter(
    (name, index) => index < MAX_CHOICES || stateNamed(agent, name) === start,
  );
}

/** The states whose prompts name the tool come first. */
function homesFor({ states }: Agent, { name }: Tool): State[] {
  const naming = states.filter(({ prompt }) => name && prompt?.value.includes(name.value));
  return [...new Set([...naming, ...states])].slice(0, MAX_CHOICES);
}
