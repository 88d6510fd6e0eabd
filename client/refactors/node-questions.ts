import { edgeKindsFor, type EdgeKind } from '../../core/edits/flows/flow-edges';
import { NODE_FORMS } from '../../core/edits/flows/node-forms';
import { nodeTypesIn } from '../../core/edits/flows/nodes';
import { sharedToolNamesIn } from '../../core/edits/new-names';
import { whyNoNewExit } from '../../core/features/refactors/obstacles';
import { toolsWithinReach } from '../../core/features/refactors/offers';
import type { NewStage } from '../../core/features/refactors/refactors';
import type { Agent, Stage } from '../../core/model/agent';
import type { Component } from '../../core/model/stage';
import type { Tool } from '../../core/model/tool';
import { askForName, choiceOf, pick, type Choice } from './questions';
import { stopIf, type Target } from './target';

// What a flow's refactors ask beyond those of states. Each gives nothing if the person cancels.

const EDGE_KINDS: Readonly<Record<EdgeKind, { label: string; description: string }>> = {
  model: { label: 'Prompt', description: 'The model judges when to move' },
  equation: { label: 'Equation', description: 'Variables decide when to move' },
  else: { label: 'Else', description: 'When no other edge is taken' },
  always: { label: 'Always', description: "After the caller's reply, whatever it is" },
  skip: { label: 'Skip response', description: 'As soon as the agent has spoken' },
  success: { label: 'Success', description: 'Once the message is sent' },
  failure: { label: 'Failure', description: 'When the node fails at its work' },
};

/** The type of a new node, and the tool or component that it runs. */
export async function askAboutNode(
  target: Target,
  title: string,
  component: Component | undefined,
): Promise<NewStage | undefined> {
  const { agent } = target;
  const types = nodeTypesIn(agent, component).map((type) => ({
    value: type,
    label: type,
    description: NODE_FORMS[type].summary,
  }));
  const type = await pick(title, 'Select the type of node', types);
  if (type === 'function') {
    const taken = sharedToolNamesIn(agent);
    const tool = await askForTool(target, title, toolsWithinReach(agent, component), taken);
    return typeof tool === 'string'
      ? { type, newTool: tool }
      : tool && { type, reference: tool.key?.value };
  }
  const components = agent.components.map(({ id, label }) => choiceOf(id, label?.value));
  if (type === 'component' && components.length > 0) {
    const reference = await pick(title, 'Select the component to run', components);
    return reference === undefined ? undefined : { type, reference };
  }
  return type && { type };
}

/** One of `tools`, or the name for a new one. */
export async function askForTool(
  target: Target,
  title: string,
  tools: readonly Tool[],
  takenNames: readonly (string | undefined)[],
): Promise<Tool | string | undefined> {
  const choices: Choice<Tool | 'new'>[] = [
    ...tools.map((tool) => choiceOf(tool, tool.name?.value, tool.description?.value)),
    { value: 'new', label: '$(add) New tool…', alwaysShow: true },
  ];
  const tool = tools.length > 0 ? await pick(title, 'Select a tool', choices) : 'new';
  return tool === 'new' ? askForName(target, title, 'tool', takenNames) : tool;
}

/** Ends the command if the node can have no further edge. */
export function edgeKindChoices(agent: Agent, stage: Stage): Choice<EdgeKind>[] {
  stopIf(whyNoNewExit(agent, stage));
  return edgeKindsFor(stage).map((kind) => ({ value: kind, ...EDGE_KINDS[kind] }));
}
