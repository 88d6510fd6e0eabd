import { FLOW_KEYS, KEYS } from '../../dialects/keys';
import type { Agent, Stage } from '../../model/agent';
import { isFlex } from '../../model/components';
import { sharedToolsOf } from '../../model/stages';
import type { Tool, WaitingLine } from '../../model/tool';
import { cachedPer } from '../../syntax/cached';
import { propertiesOf } from '../../syntax/json-node';
import { removeMember, setProperty, type Change, type NewValue } from '../change';
import { NODE_FORMS } from './node-forms';

const ONLY_FOR_TALKING = [
  FLOW_KEYS.instruction,
  FLOW_KEYS.toolIds,
  KEYS.tools,
  'finetune_conversation_examples',
];

/**
 * The one tool that a speaking node is there to call, if a function node could run it and move on.
 * Tools that all subagents have, such as the general tools of a converted agent, do not count.
 */
export function soleToolOf(agent: Agent, stage: Stage): Tool | undefined {
  const { work, exits, component } = stage;
  const canBecomeOne =
    work.kind === 'talk' &&
    !isFlex(agent, component) &&
    exits.some(({ destination }) => destination) &&
    !exits.some(({ when }) => when.kind === 'always' || when.kind === 'skip');
  if (!canBecomeOne) {
    return undefined;
  }
  const all = [...sharedToolsOf(agent, stage), ...stage.tools];
  const common = commonToolNames(agent);
  const own = all.filter(({ name }) => !common.has(name?.value));
  const [tool, second] = own.length > 0 ? own : all;
  return tool && !second && !stage.tools.includes(tool) ? tool : undefined;
}

/** The node keeps its edges. What the tool said while it ran takes the place of the prompt. */
export function makeFunctionNode({ node }: Stage, tool: Tool): readonly Change[] {
  const fields: Readonly<Record<string, NewValue>> = {
    [FLOW_KEYS.type]: 'function',
    ...NODE_FORMS.function.fields(tool.key?.value ?? ''),
    speak_during_execution: tool.waitingLine !== undefined,
    ...(tool.waitingLine && { [FLOW_KEYS.instruction]: instructionFor(tool.waitingLine) }),
  };
  const obsolete = propertiesOf(node).filter(
    ({ key }) => ONLY_FOR_TALKING.includes(key.value) && !(key.value in fields),
  );
  const before = [KEYS.edges, 'else_edge', FLOW_KEYS.position];
  return [
    ...obsolete.flatMap((property) => removeMember(node, property)),
    ...Object.entries(fields).flatMap(([key, value]) => setProperty(node, key, value, before)),
  ];
}

function instructionFor(line: WaitingLine): NewValue {
  return line.kind === 'fixed'
    ? { type: 'static_text', text: line.text }
    : { type: 'prompt', text: line.instruction ?? 'Ask the caller to wait a moment.' };
}

const commonToolNames = cachedPer((agent: Agent): ReadonlySet<string | undefined> => {
  const [first = [], ...others] = agent.stages
    .filter(({ work }) => work.kind === 'talk')
    .map((stage) => [...sharedToolsOf(agent, stage), ...stage.tools].map(({ name }) => name?.value))
    .filter((names) => names.length > 0);
  const isEverywhere = (name: string | undefined) => others.every((each) => each.includes(name));
  return new Set(others.length > 0 ? first.filter(isEverywhere) : []);
});
