import { BLOCKED, type Change, type Removal } from '../../edits/change';
import { addEdge, kindOfNew, redirectEdge, removeEdge, type NewEdge } from '../../edits/edges';
import { connectEdge, isRequiredEdge, type EdgeKind } from '../../edits/flows/flow-edges';
import { makeFunctionNode } from '../../edits/flows/function-node';
import { unusedToolKey } from '../../edits/flows/new-keys';
import { componentOfNew, type NodeDetails } from '../../edits/flows/nodes';
import { numberedName } from '../../edits/new-names';
import {
  blanksOfNewExit,
  blanksOfNewParameter,
  blanksOfNewStage,
  blanksOfNewTool,
  type Blanks,
  type Path,
} from '../../edits/paths';
import { addStage, deleteStage, keyOfNewStage, setStart, startWithout } from '../../edits/stages';
import {
  addSharedTool,
  addTool,
  blankTool,
  giveTool,
  makeToolGeneral,
  moveTool,
} from '../../edits/tools';
import { addParameter } from '../../edits/variables';
import type { Agent, Exit, Stage } from '../../model/agent';
import { movesInto } from '../../model/routes';
import { destinationOf, toolsIn } from '../../model/stages';
import type { Tool } from '../../model/tool';
import type { JsonNode } from '../../syntax/json-node';
import { counted, quote } from '../../syntax/wording';
import { distinctTitle, wordsOf } from '../output/stage-words';

// Where a name is optional, a numbered one stands in, and is selected to be typed over.

export interface Refactor {
  readonly title: string;
  readonly changes: readonly Change[];
  /** The strings in which the author types next, once the changes are made. */
  readonly focus?: readonly Path[];
  /** What to say afterwards, for a change that leaves nothing in the file to point at. */
  readonly outcome?: string;
}

export interface NewStage extends Omit<NodeDetails, 'key'> {
  readonly name?: string;
  /** For a function node: the name of a tool to add for it. */
  readonly newTool?: string;
  /** The URL which that tool calls. */
  readonly url?: string;
}

export function newStage(agent: Agent, stage: NewStage = {}): Refactor {
  const { dialect, stages } = agent;
  const { name = numberedName(agent, dialect.stageNoun), newTool: toolName, url } = stage;
  const component = componentOfNew(stage);
  const tool =
    toolName === undefined
      ? undefined
      : { name: toolName, key: unusedToolKey(agent, toolName), url };
  const details = { ...stage, reference: tool?.key ?? stage.reference };
  const blanks = tool
    ? blanksOfNewTool(agent, component ?? agent)
    : blanksOfNewStage(agent, details);
  const isFirstState = dialect.kind === 'states' && stages.length === 0;
  return {
    title: `Add a ${dialect.stageNoun}${isFirstState ? ', making this a multi-prompt agent' : ''}`,
    changes: [
      ...(tool ? addSharedTool(agent, component, tool) : []),
      ...addStage(agent, name, details),
    ],
    focus: focusIn(blanks, stage.name),
  };
}

export function newExit(agent: Agent, stage: Stage, to: Stage, edge: NewEdge = {}): Refactor {
  return {
    title: `Add ${wordsOf(agent).anExit} to ${mentionOf(agent, to)}`,
    changes: to.key ? addEdge(agent, stage, to.key.value, edge) : BLOCKED,
    focus: blanksOfNewExit(agent, stage, kindOfNew(stage, edge)).text,
  };
}

export function newExitToNewStage(
  agent: Agent,
  stage: Stage,
  destination: NewStage = {},
  kind?: EdgeKind,
): Refactor {
  const words = wordsOf(agent);
  const { name = numberedName(agent, agent.dialect.stageNoun) } = destination;
  const added = newStage(agent, { ...destination, name, beside: stage });
  const condition = blanksOfNewExit(agent, stage, kindOfNew(stage, { kind })).text;
  return {
    title: `Add ${words.anExit} to a new ${words.stage}`,
    changes: [...addEdge(agent, stage, keyOfNewStage(agent, name), { kind }), ...added.changes],
    focus: condition.length > 0 ? condition : added.focus,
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

export function newTool(agent: Agent, stage: Stage, name?: string, url?: string): Refactor {
  return {
    title: `Add a tool to ${mentionOf(agent, stage)}`,
    changes: addTool(agent, stage, blankTool(agent, name ?? numberedName(agent, 'tool'), url)),
    focus: focusIn(blanksOfNewTool(agent, stage), name),
  };
}

/** Lets a node call one of its flow's tools. */
export function toolGrant(agent: Agent, stage: Stage, tool: Tool): Refactor {
  const [node, callee] = [mentionOf(agent, stage), mentionOfTool(tool)];
  return {
    title: `Let ${node} call ${callee}`,
    changes: giveTool(agent, stage, tool),
    outcome: `${node} can now call ${callee}.`,
  };
}

export function functionNode(agent: Agent, stage: Stage, tool: Tool): Refactor {
  const loss = toolsIn(agent, stage).length > 1 ? 'prompt and other tools' : 'prompt';
  return {
    title: `Make ${mentionOf(agent, stage)} a function node that runs ${mentionOfTool(tool)}, in place of its ${loss}`,
    changes: makeFunctionNode(stage, tool),
  };
}

export function newStart(agent: Agent, stage: Stage): Refactor {
  const { key, component } = stage;
  const start = component ? 'start of its component' : wordsOf(agent).start;
  return {
    title: `Make ${mentionOf(agent, stage)} the ${start}`,
    changes: key?.value ? setStart(agent, key.value, component) : BLOCKED,
  };
}

export function stageDeletion(agent: Agent, stage: Stage): Refactor {
  const changes = deleteStage(agent, stage);
  const removed = removedBy(changes);
  const edges = movesInto(agent, stage).filter(({ exit }) => isCutBy(removed, exit));
  const andEdges = edges.length > 0 ? ` and ${counted(edges.length, 'edge')} into it` : '';
  const deleted = `${mentionOf(agent, stage)}${andEdges}`;
  return {
    title: `Delete ${deleted}`,
    changes,
    outcome: `Deleted ${deleted}.${examplesLost(agent.stages, removed)}${newStartWithout(agent, stage)}`,
  };
}

export function exitDeletion(agent: Agent, stage: Stage, exit: Exit): Refactor {
  const destination = destinationOf(agent, exit);
  const name = destination ? distinctTitle(agent, destination) : exit.destination?.value;
  const to = name === undefined ? '' : ` to ${quote(name)}`;
  const [verb, done] = isRequiredEdge(agent, stage, exit)
    ? ['Disconnect', 'Disconnected']
    : ['Delete', 'Deleted'];
  const noun = exit.goesBack ? 'way back' : wordsOf(agent).exit;
  const changes = removeEdge(agent, stage, exit);
  const lost = examplesLost([stage], removedBy(changes));
  return {
    title: `${verb} the ${noun}${to}`,
    changes,
    outcome: `${done} the ${noun} from ${mentionOf(agent, stage)}${to}.${lost}`,
  };
}

export function exitRedirection(agent: Agent, stage: Stage, exit: Exit, to: Stage): Refactor {
  const key = to.key?.value ?? '';
  const changes = exit.destination ? redirectEdge(stage, exit, key) : connectEdge(exit, key);
  const [noun, destination] = [wordsOf(agent).exit, mentionOf(agent, to)];
  return {
    title: `Lead the ${noun} to ${destination}`,
    changes: exit.destination || agent.dialect.kind === 'flow' ? changes : BLOCKED,
    outcome: `The ${noun} from ${mentionOf(agent, stage)} now leads to ${destination}.`,
  };
}

/** Without a state, the tool becomes a general one. */
export function toolMove(agent: Agent, tool: Tool, to: Stage | undefined): Refactor {
  return {
    title: `Move ${mentionOfTool(tool)} to ${to ? mentionOf(agent, to) : 'the general tools'}`,
    changes: to ? moveTool(agent, tool, to) : makeToolGeneral(agent, tool),
  };
}

export function mentionOf(agent: Agent, stage: Stage): string {
  return stage.title ? quote(distinctTitle(agent, stage)) : `this ${agent.dialect.stageNoun}`;
}

export function mentionOfTool({ name }: Tool): string {
  return name?.value ? quote(name.value) : 'this tool';
}

/** A node may have nothing to fill in, and its name then shows where it is. */
function focusIn({ name, text }: Blanks, givenName: string | undefined): readonly Path[] {
  return givenName === undefined || text.length === 0 ? name : text;
}

function removedBy(changes: readonly Change[]): ReadonlySet<object> {
  return new Set(
    changes.flatMap((change) => (change.kind === 'remove' ? valueOf(change.member) : [])),
  );
}

function valueOf(member: Removal['member']): JsonNode {
  return 'key' in member ? (member.value ?? member.key) : member;
}

/** An edge that its node must have loses only its destination. */
function isCutBy(removed: ReadonlySet<object>, { node, destination }: Exit): boolean {
  return removed.has(node) || (destination !== undefined && removed.has(destination));
}

function examplesLost(stages: readonly Stage[], removed: ReadonlySet<object>): string {
  const lost = stages.flatMap(({ examples }) => examples).filter(({ node }) => removed.has(node));
  return lost.length > 0 ? ` Removed ${counted(lost.length, 'example')} of that move.` : '';
}

function newStartWithout(agent: Agent, stage: Stage): string {
  if (agent.dialect.kind === 'states' && agent.stages.length === 1) {
    return ' The agent now has a single prompt.';
  }
  const start = startWithout(agent, stage);
  const subject = stage.component ? 'Its component now starts' : 'Calls now start';
  return start ? ` ${subject} in ${mentionOf(agent, start)}.` : '';
}
