import type { NodeType } from '../../dialects/flows/read-node';
import type { Agent, Exit, Stage } from '../../model/agent';
import { startOfComponent } from '../../model/components';
import { formulaOf } from '../../model/equation';
import type { Component } from '../../model/stage';
import { sharedToolWithKey, toolRunBy, toolsIn } from '../../model/stages';
import { endsCall, variablesSetBy } from '../../model/tool';
import type { FlowTraits, GraphEdge, GraphNode, GraphTool } from './graph';
import type { NodeKind } from './kinds';
import { nameLine, textLine } from './labels';

const KINDS_BY_TYPE = new Map<string | undefined, NodeKind>(
  Object.entries({
    conversation: 'talk',
    subagent: 'subagent',
    function: 'function',
    branch: 'branch',
    extract_dynamic_variables: 'extract',
    code: 'code',
    mcp: 'mcp',
    sms: 'sms',
    press_digit: 'digit',
    transfer_call: 'transfer',
    bridge_transfer: 'transfer',
    cancel_transfer: 'transfer',
    agent_swap: 'swap',
    component: 'component',
    end: 'end',
  } as const satisfies Record<NodeType, NodeKind>),
);

/** What a node of a flow shows besides, or in place of, what a state would. */
export function nodeTraits(
  agent: Agent,
  stage: Stage,
): FlowTraits & Pick<GraphNode, 'isEnding' | 'tools'> {
  const { component, global, key, position } = stage;
  const kind = kindOf(stage);
  const tools = [...toolsIn(agent, stage), toolRunBy(agent, stage) ?? []].flat();
  const sets = tools.flatMap(variablesSetBy).map(({ value }) => nameLine(value));
  return {
    isEnding: kind === 'end' || tools.some(endsCall),
    tools: toolsNamedBy(agent, stage),
    kind,
    key: key && nameLine(key.value),
    sets: [...new Set(sets)],
    globalCondition: global && textLine(global.condition?.value),
    component: component && {
      id: component.id,
      label: componentName(component),
      startsHere: startOfComponent(agent, component) === stage,
    },
    position,
  };
}

export function edgeTraits({
  when,
  description,
  goesBack,
}: Exit): Pick<GraphEdge, 'kind' | 'condition' | 'goesBack'> {
  const condition =
    when.kind === 'equation' ? formulaOf(when.terms, when.join) : description?.value;
  return { kind: when.kind, condition: textLine(condition), ...(goesBack && { goesBack }) };
}

export function componentName({ label, key }: Component): string {
  return nameLine((label ?? key)?.value);
}

function kindOf({ type, speech, component }: Stage): NodeKind {
  const kind = KINDS_BY_TYPE.get(type?.value) ?? 'unknown';
  if (kind === 'talk' && speech === 'fixed') {
    return 'say';
  }
  return kind === 'end' && component ? 'leave' : kind;
}

/** A tool that is not in the file goes by its id. */
function toolsNamedBy(agent: Agent, stage: Stage): GraphTool[] {
  const shared = stage.toolReferences.map(({ key }) => {
    const name = sharedToolWithKey(agent, stage, key.value)?.name ?? key;
    return { name: nameLine(name.value), endsCall: false };
  });
  const own = stage.tools.map((tool) => ({
    name: nameLine(tool.name?.value),
    endsCall: endsCall(tool),
  }));
  return [...shared, ...own];
}
