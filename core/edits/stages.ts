import { KEYS } from '../dialects/keys';
import { stageKeysOf } from '../dialects/stage-keys';
import type { Agent, Stage } from '../model/agent';
import { stagesWithin, startOfComponent } from '../model/components';
import type { Component } from '../model/stage';
import { destinationOf, firstStage } from '../model/stages';
import { appendAt, removeAt, replaceValue, setProperty, type Change } from './change';
import { removeMovesTo } from './edges';
import { unusedNodeKey } from './flows/new-keys';
import { blankNode, componentOfNew, type NodeDetails } from './flows/nodes';

/** Dialgem's type for an agent without states. */
export const SINGLE_PROMPT_TYPE = 'llm';

/** Calls start in the first stage that is added. A first state makes the agent a multi-prompt one. */
export function addStage(agent: Agent, name: string, details: NodeDetails = {}): readonly Change[] {
  const component = componentOfNew(details);
  const key = details.key ?? keyOfNewStage(agent, name);
  const stage =
    agent.dialect.kind === 'flow'
      ? blankNode(agent, name, { ...details, key })
      : { [KEYS.name]: name, [KEYS.statePrompt]: '' };
  const addition = appendAt((component ?? agent).node, stageKeysOf(agent).list, stage);
  if (stagesWithin(agent, component).length > 0) {
    return addition;
  }
  const type = agent.dialect.multiPromptType;
  return [
    ...(type ? setAgentType(agent, type) : []),
    ...setStart(agent, key, component),
    ...addition,
  ];
}

/** What an edge must spell to lead to the stage that is added under this name. */
export function keyOfNewStage(agent: Agent, name: string): string {
  return agent.dialect.kind === 'flow' ? unusedNodeKey(agent, name) : name;
}

/** Also removes the edges and examples that lead there, and moves the start if it was there. */
export function deleteStage(agent: Agent, stage: Stage): readonly Change[] {
  const { component } = stage;
  const removal = removeAt((component ?? agent).node, stageKeysOf(agent).list, stage.node);
  const others = stagesWithin(agent, component).filter((other) => other !== stage);
  if (others.length === 0) {
    return [...removal, ...leaveEmpty(agent, component)];
  }
  if (!takesItsKeyAlong(agent, stage)) {
    return removal;
  }
  const start = startWithout(agent, stage)?.key?.value;
  return [
    ...removal,
    ...others.flatMap((other) => removeMovesTo(agent, other, stage.id)),
    ...(start ? setStart(agent, start, component) : []),
  ];
}

/** With a component, it is that which starts at `key`. */
export function setStart(agent: Agent, key: string, component?: Component): readonly Change[] {
  const { node, start } = component ?? agent;
  const keys = stageKeysOf(agent);
  return start?.value === key ? [] : setProperty(node, keys.start, key, [keys.list]);
}

export function setAgentType({ node, agentType }: Agent, type: string): readonly Change[] {
  if (agentType?.kind === 'string' && agentType.value === type) {
    return [];
  }
  const settings = node.properties.map(({ key }) => key.value).filter((key) => key !== '$schema');
  return setProperty(node, KEYS.agentType, type, settings);
}

/** Where calls start once `stage` is gone, if they started there: preferably where it led. */
export function startWithout(agent: Agent, stage: Stage): Stage | undefined {
  const { component } = stage;
  const start = component ? startOfComponent(agent, component) : firstStage(agent);
  if (start !== stage || !takesItsKeyAlong(agent, stage)) {
    return undefined;
  }
  const next = stage.exits.map((exit) => destinationOf(agent, exit));
  return [...next, ...stagesWithin(agent, component)].find(
    (other) => other !== stage && other?.key?.value,
  );
}

function leaveEmpty(agent: Agent, component: Component | undefined): readonly Change[] {
  const { start } = component ?? agent;
  return [
    ...(agent.dialect.multiPromptType ? setAgentType(agent, SINGLE_PROMPT_TYPE) : []),
    ...(start ? replaceValue(start, null) : []),
  ];
}

/** Not so for one of two with the same id: whatever names it then means the other. */
function takesItsKeyAlong({ stages }: Agent, stage: Stage): boolean {
  const isTwin = (other: Stage) => other !== stage && other.id === stage.id && other.key;
  return stage.key !== undefined && !stages.some(isTwin);
}
