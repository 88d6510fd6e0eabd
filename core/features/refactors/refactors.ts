import { BLOCKED, type Change } from '../../edits/change';
import { addEdge, removeEdge } from '../../edits/edges';
import { numberedName } from '../../edits/new-names';
import {
  blanksOfNewExit,
  blanksOfNewParameter,
  blanksOfNewStage,
  blanksOfNewTool,
  type Blanks,
  type Path,
} from '../../edits/paths';
import { addStage, deleteStage, setStart, startWithout } from '../../edits/stages';
import { addTool, blankTool, makeToolGeneral, moveTool } from '../../edits/tools';
import { addParameter } from '../../edits/variables';
import type { Agent, Exit, Stage } from '../../model/agent';
import { movesInto } from '../../model/routes';
import type { Tool } from '../../model/tool';
import { counted, quote } from '../../syntax/wording';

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
  const isFirst = agent.stages.length === 0;
  return {
    title: isFirst ? 'Add a state, making this a multi-prompt agent' : 'Add a state',
    changes: addStage(agent, name ?? numberedName(agent, 'state')),
    focus: focusIn(blanksOfNewStage(agent), name),
  };
}

export function newTransition(agent: Agent, stage: Stage, destination: string): Refactor {
  return {
    title: `Add a transition to ${quote(destination)}`,
    changes: addEdge(agent, stage, destination),
    focus: blanksOfNewExit(agent, stage).text,
  };
}

export function newTransitionToNewState(agent: Agent, stage: Stage, name?: string): Refactor {
  const destination = name ?? numberedName(agent, 'state');
  const { changes, focus } = newTransition(agent, stage, destination);
  return {
    title: 'Add a transition to a new state',
    changes: [...changes, ...addStage(agent, destination)],
    focus,
  };
}

export function newValue(agent: Agent, exit: Exit, name?: string): Refactor {
  const key = name ?? numberedName(agent, 'value');
  return {
    title: `Add a value to pass along to ${quote(exit.destination?.value ?? '')}`,
    changes: addParameter(exit, { name: key, isRequired: true }),
    focus: focusIn(blanksOfNewParameter(agent, exit, key), name),
  };
}

export function newTool(agent: Agent, stage: Stage, name?: string): Refactor {
  return {
    title: `Add a tool to ${mentionOf(stage)}`,
    changes: addTool(agent, stage, blankTool(agent, name ?? numberedName(agent, 'tool'))),
    focus: focusIn(blanksOfNewTool(agent, stage), name),
  };
}

export function newStart(agent: Agent, stage: Stage): Refactor {
  return {
    title: `Make ${mentionOf(stage)} the starting state`,
    changes: stage.key?.value ? setStart(agent, stage.key.value) : BLOCKED,
  };
}

export function stateDeletion(agent: Agent, stage: Stage): Refactor {
  const changes = deleteStage(agent, stage);
  const removed = new Set(changes.map((change) => change.kind === 'remove' && change.member));
  const edges = movesInto(agent, stage).filter(({ exit }) => removed.has(exit.node));
  const andEdges = edges.length > 0 ? ` and ${counted(edges.length, 'edge')} into it` : '';
  const deleted = `${mentionOf(stage)}${andEdges}`;
  return {
    title: `Delete ${deleted}`,
    changes,
    outcome: `Deleted ${deleted}.${consequenceOfDeleting(agent, stage)}`,
  };
}

function consequenceOfDeleting(agent: Agent, stage: Stage): string {
  if (agent.stages.length === 1) {
    return ' The agent now has a single prompt.';
  }
  const start = startWithout(agent, stage);
  return start === undefined ? '' : ` Calls now start in ${quote(start.title)}.`;
}

export function transitionDeletion(agent: Agent, stage: Stage, exit: Exit): Refactor {
  const to = exit.destination ? ` to ${quote(exit.destination.value)}` : '';
  return {
    title: `Delete the transition${to}`,
    changes: removeEdge(agent, stage, exit),
    outcome: `Deleted the transition from ${mentionOf(stage)}${to}.`,
  };
}

/** Without a state, the tool becomes a general one. */
export function toolMove(agent: Agent, tool: Tool, to: Stage | undefined): Refactor {
  return to
    ? { title: `Move ${mentionOf(tool)} to ${mentionOf(to)}`, changes: moveTool(agent, tool, to) }
    : {
        title: `Move ${mentionOf(tool)} to the general tools`,
        changes: makeToolGeneral(agent, tool),
      };
}

function focusIn(blanks: Blanks, givenName: string | undefined): readonly Path[] {
  return givenName === undefined ? blanks.name : blanks.text;
}

export function mentionOf(subject: Stage | Tool): string {
  const [kind, name] = 'exits' in subject ? ['state', subject.label] : ['tool', subject.name];
  return name?.value ? quote(name.value) : `this ${kind}`;
}
