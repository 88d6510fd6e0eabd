import { KEYS } from '../../dialects/keys';
import { BLOCKED, type Change } from '../../edits/change';
import { addEdge, removeEdge } from '../../edits/edges';
import { numberedName } from '../../edits/new-names';
import { addState, deleteState, setStartingState, startWithout } from '../../edits/states';
import { addTool, blankTool, makeToolGeneral, moveTool } from '../../edits/tools';
import { addParameter } from '../../edits/variables';
import type { Agent, Edge, State } from '../../model/agent';
import { edgesInto } from '../../model/routes';
import type { Tool } from '../../model/tool';
import { itemsAt } from '../../syntax/json-node';
import { counted, quote } from '../../syntax/wording';
import { pathOfNext, pathOfState, type Path } from './path';

// Where a name is optional, a numbered one stands in, and is selected to be typed over.

export interface Refactor {
  readonly title: string;
  readonly changes: readonly Change[];
  /** The strings in which the author types next, once the changes are made. */
  readonly focus?: readonly Path[];
  /** What to say afterwards, for a change that leaves nothing in the file to point at. */
  readonly outcome?: string;
}

export function newState(agent: Agent, name?: string): Refactor {
  const isFirst = agent.states.length === 0;
  const state = pathOfNext(agent.node, KEYS.states);
  const namePaths = [[...state, KEYS.name], ...(isFirst ? [[KEYS.startingState]] : [])];
  return {
    title: isFirst ? 'Add a state, making this a multi-prompt agent' : 'Add a state',
    changes: addState(agent, name ?? numberedName(agent, 'state')),
    focus: name === undefined ? namePaths : [[...state, KEYS.statePrompt]],
  };
}

export function newTransition(agent: Agent, state: State, destination: string): Refactor {
  const edge = [...pathOfState(agent, state), ...pathOfNext(state.node, KEYS.edges)];
  return {
    title: `Add a transition to ${quote(destination)}`,
    changes: addEdge(state, destination),
    focus: [[...edge, KEYS.description]],
  };
}

export function newTransitionToNewState(agent: Agent, state: State, name?: string): Refactor {
  const destination = name ?? numberedName(agent, 'state');
  const { changes, focus } = newTransition(agent, state, destination);
  return {
    title: 'Add a transition to a new state',
    changes: [...changes, ...addState(agent, destination)],
    focus,
  };
}

export function newValue(agent: Agent, state: State, edge: Edge, name?: string): Refactor {
  const key = name ?? numberedName(agent, 'value');
  const index = itemsAt(state.node, KEYS.edges).indexOf(edge.node);
  const parameters = [...pathOfState(agent, state), KEYS.edges, index, KEYS.parameters];
  const property = [...parameters, 'properties', key];
  const required = [...parameters, ...pathOfNext(edge.parameters?.node, 'required')];
  return {
    title: `Add a value to pass along to ${quote(edge.destination?.value ?? '')}`,
    changes: addParameter(edge, { name: key, isRequired: true }),
    focus: name === undefined ? [property, required] : [[...property, KEYS.description]],
  };
}

export function newTool(agent: Agent, state: State, name?: string): Refactor {
  const tool = [...pathOfState(agent, state), ...pathOfNext(state.node, KEYS.tools)];
  return {
    title: `Add a tool to ${labelOf(state)}`,
    changes: addTool(agent, state, blankTool(agent, name ?? numberedName(agent, 'tool'))),
    focus: [[...tool, name === undefined ? KEYS.name : KEYS.description]],
  };
}

export function newStart(agent: Agent, state: State): Refactor {
  return {
    title: `Make ${labelOf(state)} the starting state`,
    changes: state.name?.value ? setStartingState(agent, state.name.value) : BLOCKED,
  };
}

export function stateDeletion(agent: Agent, state: State): Refactor {
  const changes = deleteState(agent, state);
  const removed = new Set(changes.map((change) => change.kind === 'remove' && change.member));
  const edges = edgesInto(agent, state).filter(({ edge }) => removed.has(edge.node));
  const andEdges = edges.length > 0 ? ` and ${counted(edges.length, 'edge')} into it` : '';
  const deleted = `${labelOf(state)}${andEdges}`;
  return {
    title: `Delete ${deleted}`,
    changes,
    outcome: `Deleted ${deleted}.${consequenceOfDeleting(agent, state)}`,
  };
}

function consequenceOfDeleting(agent: Agent, state: State): string {
  if (agent.states.length === 1) {
    return ' The agent now has a single prompt.';
  }
  const start = startWithout(agent, state);
  return start === undefined ? '' : ` Calls now start in ${quote(start)}.`;
}

export function transitionDeletion(state: State, edge: Edge): Refactor {
  const to = edge.destination ? ` to ${quote(edge.destination.value)}` : '';
  return {
    title: `Delete the transition${to}`,
    changes: removeEdge(state, edge),
    outcome: `Deleted the transition from ${labelOf(state)}${to}.`,
  };
}

/** Without a state, the tool becomes a general one. */
export function toolMove(agent: Agent, tool: Tool, to: State | undefined): Refactor {
  return to
    ? { title: `Move ${labelOf(tool)} to ${labelOf(to)}`, changes: moveTool(agent, tool, to) }
    : {
        title: `Move ${labelOf(tool)} to the general tools`,
        changes: makeToolGeneral(agent, tool),
      };
}

export function labelOf(subject: State | Tool): string {
  const kind = 'edges' in subject ? 'state' : 'tool';
  return subject.name?.value ? quote(subject.name.value) : `this ${kind}`;
}
