import { offersIn } from '../../compose/model-view';
import type { Agent, Stage } from '../../model/agent';
import { toolOfNode } from '../../model/node-tool';
import { stageById } from '../../model/stages';
import type { Tool } from '../../model/tool';
import type { JsonRecord } from '../../syntax/json-node';
import type { VariableLookup } from '../../syntax/placeholders';
import { withConstants } from './constants';
import type { ToolReturned } from '../log/events';
import { brokenJsonIn } from './json-text';
import { parseArguments } from '../replies/resolve-calls';
import { readResponseVariables } from './response-variables';
import type { Run, Work } from '../log/run';
import type { ToolInvocation, ToolPort, ToolResult } from './tool-port';
import { transcriptOf } from '../transcripts/transcript';
import { placeholdersLeftIn } from '../variables/left-placeholders';
import { currentVariables, variableLookup } from '../variables/variables';

type ToolWork = Extract<Work, { kind: 'tool' }>;

/** The most characters of a result that the platform gives the model. */
const MAX_RESULT_LENGTH = 15_000;

/** Nothing if the tool has left the file since the model called it. */
export function invocationOf(
  { call: pending }: ToolWork,
  agent: Agent,
  run: Run,
  now: number,
  onSend: ToolInvocation['onSend'],
): ToolInvocation | undefined {
  const { name, origin, byNode } = pending;
  const stage = stageById(agent, origin.state);
  const node = byNode && stage && toolOfNode(agent, stage);
  const tool = node?.name === name ? node.tool : offeredTool(agent, stage, name);
  if (!tool) {
    return undefined;
  }
  const scope = { ...run, state: origin.state, previousState: origin.previousState };
  const lookup = variableLookup(agent, scope, now);
  const passed = parseArguments(pending.call.arguments) ?? {};
  const args = withConstants(passed, tool.parameters, lookup);
  return {
    name,
    tool,
    node,
    args,
    lookup,
    call: describeCall(agent, run, lookup),
    dialect: agent.dialect,
    isRepeat: run.unconfirmed.includes(name),
    onSend,
  };
}

export async function runTool(
  invocation: ToolInvocation | undefined,
  ports: readonly ToolPort[],
  signal: AbortSignal,
): Promise<ToolReturned> {
  if (!invocation) {
    return toolReturned(undefined, notRun('it is no longer in the file'));
  }
  const returned = toolReturned(invocation.tool, await resultFrom(ports, invocation, signal));
  const placeholders = [...new Set(placeholdersLeftIn(invocation.args))];
  return placeholders.length > 0 ? { ...returned, placeholders } : returned;
}

/** The result from the first port that has one, or else one that says what did not happen. */
async function resultFrom(
  ports: readonly ToolPort[],
  invocation: ToolInvocation,
  signal: AbortSignal,
): Promise<ToolResult> {
  for (const port of ports) {
    signal.throwIfAborted();
    const result = await port(invocation, signal);
    if (result) {
      return result;
    }
  }
  const { tool } = invocation;
  return tool.effect.kind === 'request' ? notRun('it has no mock') : simulate(tool);
}

/** Variables are read from the whole result, before it is cut to what the model is given. */
export function toolReturned(tool: Tool | undefined, result: ToolResult): ToolReturned {
  const variables = tool && result.successful ? readResponseVariables(tool, result.text) : {};
  // Half of a surrogate pair would make an endpoint refuse the request.
  const text = result.text.slice(0, MAX_RESULT_LENGTH).replace(/[\ud800-\udbff]$/, '');
  const jsonProblem = result.successful ? brokenJsonIn(result.text) : undefined;
  return {
    type: 'tool-returned',
    result: { ...result, text },
    variables,
    ...(jsonProblem !== undefined && { jsonProblem }),
  };
}

function offeredTool(agent: Agent, stage: Stage | undefined, name: string): Tool | undefined {
  const action = offersIn(agent, stage).find((offer) => offer.name === name)?.action;
  return action?.kind === 'move' ? undefined : action?.tool;
}

function notRun(reason: string): ToolResult {
  return { text: `The tool was not run: ${reason}.`, successful: false, source: 'not-run' };
}

function simulate({ type = 'this tool', effect }: Tool): ToolResult {
  const text =
    effect.kind === 'hand-over'
      ? 'Simulated: the call was handed over.'
      : `Simulated: ${type} was not run in this test. Carry on as if it had succeeded.`;
  return { text, successful: true, source: 'simulated' };
}

/** The fields of the platform's `call` object that a test can fill. */
function describeCall(agent: Agent, run: Run, lookup: VariableLookup): JsonRecord {
  const lines = run.entries.flatMap((entry) => {
    if (entry.kind === 'caller') {
      return `User: ${entry.text}\n`;
    }
    return entry.kind === 'agent' ? `Agent: ${entry.text}\n` : [];
  });
  return {
    call_id: run.callId,
    call_type: lookup('call_type') ?? 'web_call',
    agent_id: 'agent_test',
    call_status: 'ongoing',
    start_timestamp: run.startedAt,
    ...phoneFields(lookup),
    metadata: {},
    [agent.dialect.webhookVariablesKey]: currentVariables(agent, run),
    transcript: lines.join(''),
    ...transcriptOf(run),
  };
}

function phoneFields(lookup: VariableLookup): JsonRecord {
  const direction = lookup('direction');
  if (direction === undefined) {
    return {};
  }
  const numbers = [lookup('user_number') ?? '', lookup('agent_number') ?? ''];
  const [from = '', to = ''] = direction === 'outbound' ? numbers.reverse() : numbers;
  return { direction, from_number: from, to_number: to };
}
