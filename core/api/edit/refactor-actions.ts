import { destinationTest, type NewEdge } from '../../edits/edges';
import { edgeKindsFor } from '../../edits/flows/flow-edges';
import { soleToolOf } from '../../edits/flows/function-node';
import { NODE_FORMS } from '../../edits/flows/node-forms';
import { nodeTypesIn } from '../../edits/flows/nodes';
import {
  sharedToolNamesIn,
  stageNamesTakenIn,
  toolNamesTakenIn,
  valueNamesTakenOn,
} from '../../edits/new-names';
import {
  whyExitStays,
  whyNoKey,
  whyNoNewExit,
  whyNoTools,
  whyNoValues,
  whyToolStays,
} from '../../features/refactors/obstacles';
import { possibleTools, toolsWithinReach } from '../../features/refactors/offers';
import {
  exitDeletion,
  exitRedirection,
  functionNode,
  mentionOf,
  newExit,
  newStage,
  newStart,
  newTool,
  newValue,
  stageDeletion,
  toolGrant,
  toolMove,
  type NewStage,
  type Refactor,
} from '../../features/refactors/refactors';
import type { Stage } from '../../model/agent';
import { testsPresence } from '../../model/equation';
import type { Component } from '../../model/stage';
import { quote, quoteList } from '../../syntax/wording';
import type { Request } from './refactor-request';

/** Each serves states and flows, unless only one of them has such a thing. */
export const ACTIONS = {
  add_state: addStage,
  delete_state: (request) => stageDeletion(request.agent, request.stage('state')),
  set_start: setStart,
  add_edge: addExit,
  redirect_edge: redirectExit,
  delete_edge: deleteExit,
  add_tool: addTool,
  move_tool: moveTool,
  add_value: addValue,
  make_function_node: makeFunctionNode,
} satisfies Record<string, (request: Request) => Refactor>;

export type Action = keyof typeof ACTIONS;

function addStage(request: Request): Refactor {
  const { agent } = request;
  const name = request.newName('name', agent.dialect.stageNoun, stageNamesTakenIn(agent));
  const beside = request.optionalStage('state');
  const details = agent.dialect.kind === 'flow' ? nodeDetails(request, beside?.component) : {};
  const refactor = newStage(agent, { ...details, name, beside });
  // Where a node has nothing to fill in, the editor's cursor goes to its name.
  const hasBlank =
    details.newTool !== undefined ||
    (!details.reference && NODE_FORMS[details.type ?? 'conversation'].firstBlank !== undefined);
  const andTool = details.newTool ? `, and the new tool ${quote(details.newTool)}` : '';
  const outcome = `Added the ${agent.dialect.stageNoun} ${quote(name)}${andTool}.`;
  return { ...refactor, focus: hasBlank ? refactor.focus : [], outcome };
}

function nodeDetails(request: Request, component: Component | undefined): NewStage {
  const { agent } = request;
  const type = request.optional('type') ?? 'conversation';
  const types = nodeTypesIn(agent, component);
  if (!types.includes(type)) {
    request.refuse(`No such node can run here. Take one of ${quoteList(types, Infinity)}.`);
  }
  if (type === 'function') {
    const tool = request.optionalTool(toolsWithinReach(agent, component));
    const taken = sharedToolNamesIn(agent);
    return tool
      ? { type, reference: tool.key?.value }
      : { type, newTool: request.newName('tool', 'tool', taken), url: request.optional('url') };
  }
  if (type === 'component') {
    const wanted = request.required('component');
    const named = agent.components.find(({ label }) => label?.value === wanted);
    return { type, reference: named?.id ?? wanted };
  }
  return { type };
}

function setStart(request: Request): Refactor {
  const stage = request.stage('state');
  request.refuseIf(whyNoKey(request.agent, stage));
  return newStart(request.agent, stage);
}

function addExit(request: Request): Refactor {
  const { agent } = request;
  const stage = request.stage('state');
  request.refuseIf(whyNoNewExit(agent, stage));
  const to = destinationFrom(request, stage);
  const edge =
    agent.dialect.kind === 'flow'
      ? flowEdge(request, stage)
      : { description: request.required('text') };
  const outcome = `Added an edge from ${mentionOf(agent, stage)} to ${mentionOf(agent, to)}.`;
  return { ...newExit(agent, stage, to, edge), focus: [], outcome };
}

function flowEdge(request: Request, stage: Stage): NewEdge {
  const kind = request.optional('when') ?? (request.optional('equations') ? 'equation' : 'model');
  const kinds = edgeKindsFor(stage);
  if (!kinds.includes(kind)) {
    request.refuse(
      `${mentionOf(request.agent, stage)} can get no edge of the kind ${quote(kind)}. Give "when" as ${kinds.map(quote).join(' or ')}, or change an edge that it has with redirect_edge.`,
    );
  }
  if (kind === 'equation') {
    const equations = request.required('equations');
    const halved = equations.find((each) => each.right === undefined && !testsPresence(each));
    if (halved) {
      request.refuse(`An equation with ${quote(halved.operator)} needs "right".`);
    }
    return { kind, equations, join: request.optional('join') };
  }
  return kind === 'model' ? { kind, description: request.required('text') } : { kind };
}

function destinationFrom(request: Request, stage: Stage): Stage {
  const { agent } = request;
  const to = request.stage('to');
  const [from, destination] = [mentionOf(agent, stage), mentionOf(agent, to)];
  request.refuseIf(whyNoKey(agent, to));
  if (to === stage) {
    request.refuse(`An edge cannot lead back to ${from}. A call stays there until it takes one.`);
  }
  if (to.component !== stage.component) {
    request.refuse(`No edge can cross a component's border, as from ${from} to ${destination}.`);
  }
  if (!destinationTest(agent, stage)(to.key?.value ?? '')) {
    request.refuse(`${from} already has an edge to ${destination}, or a tool of that edge's name.`);
  }
  return to;
}

function redirectExit(request: Request): Refactor {
  const stage = request.stage('state');
  const exit = request.exitOf(stage, undefined);
  if (exit.goesBack) {
    request.refuse('That edge returns to where the call was, and takes no destination.');
  }
  return exitRedirection(request.agent, stage, exit, destinationFrom(request, stage));
}

function deleteExit(request: Request): Refactor {
  const stage = request.stage('state');
  const exit = request.exitOf(stage, request.optionalStage('to'));
  request.refuseIf(whyExitStays(request.agent, stage, exit));
  return exitDeletion(request.agent, stage, exit);
}

function addTool(request: Request): Refactor {
  const { agent } = request;
  const stage = request.stage('state');
  request.refuseIf(whyNoTools(agent, stage));
  const existing = request.optionalTool(possibleTools(agent, stage));
  if (existing) {
    return toolGrant(agent, stage, existing);
  }
  const name = request.newName('tool', 'tool', toolNamesTakenIn(agent, stage));
  const outcome = `Added the new tool ${quote(name)} to ${mentionOf(agent, stage)}. Write its parameters in the file.`;
  return { ...newTool(agent, stage, name, request.optional('url')), outcome };
}

function moveTool(request: Request): Refactor {
  const { agent } = request;
  if (agent.dialect.kind === 'flow') {
    request.refuse('A flow has no general tools. Let a node call a tool with add_tool.');
  }
  const [from, to] = [request.optionalStage('state'), request.optionalStage('to')];
  if (from === to) {
    request.refuse('Give "state" to make its tool general, or "to" to move a general tool there.');
  }
  const tool = from
    ? request.tool(from.tools, `in ${mentionOf(agent, from)}`)
    : request.tool(agent.generalTools, 'among the general tools');
  request.refuseIf(whyToolStays(agent, tool, to));
  return toolMove(agent, tool, to);
}

function addValue(request: Request): Refactor {
  request.refuseIf(whyNoValues(request.agent));
  const exit = request.exitOf(request.stage('state'), request.optionalStage('to'));
  return newValue(request.agent, exit, request.newName('name', 'value', valueNamesTakenOn(exit)));
}

function makeFunctionNode(request: Request): Refactor {
  const { agent } = request;
  const stage = request.stage('state');
  const tool =
    soleToolOf(agent, stage) ??
    request.refuse(
      `${mentionOf(agent, stage)} is no node whose prompt only has one tool called. Add a node of the type "function" with add_state.`,
    );
  return functionNode(agent, stage, tool);
}
