import { WAITING_LINE_ARGUMENT } from '../../compose/argument-schema';
import type { OfferedTool } from '../../compose/model-view';
import { stageById } from '../../model/stages';
import { endsCall, type Tool } from '../../model/tool';
import { isList, isRecord, type JsonRecord } from '../../syntax/json-node';
import { fillPlaceholders, type VariableLookup } from '../../syntax/placeholders';
import { withConstants } from '../tools/constants';
import type { CallEffect, ResolvedCall, UnlistedValue } from '../log/events';
import { parseRecord } from '../tools/json-text';
import { chosenMove } from '../routing/exits';
import { nodeTerms } from '../routing/node-call';
import { callIdsIn, withUniqueId } from './call-ids';
import type { ModelCall } from './model-port';
import type { PreparedReply } from './prepare-reply';
import type { Run } from '../log/run';
import { toVariables } from '../variables/variables';

/** What the calls of one reply are read against. */
export type CallContext = Pick<PreparedReply, 'agent' | 'view' | 'lookup' | 'task' | 'place'>;

/** Reads each call against the state that the reply was made in. Only the first move counts. */
export function resolveCalls(
  calls: readonly ModelCall[],
  context: CallContext,
  run: Run,
): ResolvedCall[] {
  const taken = callIdsIn(run);
  const { task, place, view } = context;
  const [tool] = view.tools;
  if (task === 'arguments' && place && tool) {
    // The node's tool runs once, whatever the model does.
    const made = calls.find(({ name }) => name === tool.functionName || name === tool.name);
    const call = withUniqueId(made ?? { id: '', name: tool.functionName, arguments: '{}' }, taken);
    const resolved = { ...resolveCall(call, context), ...(!made && { wasOmitted: true }) };
    return [
      resolved.effect.kind === 'refuse' ? resolved : { ...resolved, byNode: nodeTerms(place) },
    ];
  }
  let hasMoved = false;
  return calls.map((made) => {
    const call = withUniqueId(made, taken);
    const resolved = resolveCall(call, context);
    if (resolved.effect.kind !== 'move') {
      return resolved;
    }
    if (hasMoved) {
      return refused(call, resolved.name, 'Only the first transition of a reply is taken.');
    }
    hasMoved = true;
    return resolved;
  });
}

/** Models write nothing at all, or `null`, for a tool that takes no arguments. */
export function parseArguments(text: string): JsonRecord | undefined {
  return ['', 'null'].includes(text.trim()) ? {} : parseRecord(text);
}

export function resolveCall(call: ModelCall, context: CallContext): ResolvedCall {
  const { tools } = context.view;
  // A prompt that names a transition leads the model to use that name in place of the alias.
  const offered =
    tools.find((tool) => tool.functionName === call.name) ??
    tools.find((tool) => tool.name === call.name);
  if (!offered) {
    const names = tools.map((tool) => tool.functionName).join(', ') || 'none';
    const reason = `There is no tool "${call.name}" in this ${context.agent.dialect.stageNoun}. Available tools: ${names}.`;
    return refused(call, call.name, reason);
  }
  const args = parseArguments(call.arguments);
  if (!args) {
    const reason = 'The arguments are not a valid JSON object. Call the tool again.';
    return refused(call, offered.name, reason);
  }
  const { action } = offered;
  const missing = missingArguments(offered, args);
  const unlisted = unlistedValues(offered, args);
  return {
    call,
    name: offered.name,
    effect: effectOf(offered, args, context),
    ...(action.kind !== 'move' && { waitingLine: waitingLine(action.tool, args, context.lookup) }),
    ...(missing.length > 0 && { missing }),
    ...(unlisted.length > 0 && { unlisted }),
  };
}

function refused(call: ModelCall, name: string, reason: string): ResolvedCall {
  return { call, name, effect: { kind: 'refuse', reason } };
}

function effectOf(
  { action, description }: OfferedTool,
  args: JsonRecord,
  { agent, lookup, place }: CallContext,
): CallEffect {
  switch (action.kind) {
    case 'move': {
      const move = place && chosenMove(place, action, description);
      if (move) {
        const { to, ...how } = move;
        return { kind: 'move', destination: to, ...how, variables: {} };
      }
      const { destination, exit } = action;
      const variables = toVariables(withConstants(args, exit?.parameters, lookup));
      return destination !== undefined && stageById(agent, destination)
        ? { kind: 'move', destination, exit: exit?.id, variables }
        : { kind: 'refuse', reason: `The agent has no state "${destination ?? ''}".` };
    }
    case 'end':
      return { kind: 'end' };
    case 'call':
      return toolEffect(action.tool, args);
  }
}

function toolEffect(tool: Tool, args: JsonRecord): CallEffect {
  if (tool.effect.kind === 'extract') {
    const declared = new Set(tool.effect.variables.map((variable) => variable.name.value));
    const values = Object.entries(args).filter(([name]) => declared.has(name));
    return { kind: 'extract', variables: toVariables(Object.fromEntries(values)) };
  }
  return {
    kind: 'run',
    speaksAfter: tool.speaksAfter,
    handsOver: endsCall(tool),
  };
}

function waitingLine(tool: Tool, args: JsonRecord, lookup: VariableLookup): string | undefined {
  if (tool.waitingLine?.kind === 'fixed') {
    return fillPlaceholders(tool.waitingLine.text, lookup);
  }
  const worded = args[WAITING_LINE_ARGUMENT];
  return tool.waitingLine && typeof worded === 'string' ? worded : undefined;
}

function missingArguments({ parameters: { required } }: OfferedTool, args: JsonRecord): string[] {
  return (isList(required) ? required : [])
    .filter((name) => typeof name === 'string')
    .filter((name) => !Object.hasOwn(args, name) || args[name] === null);
}

/** An empty value is how a model says that it has none. */
function unlistedValues(
  { parameters: { properties } }: OfferedTool,
  args: JsonRecord,
): UnlistedValue[] {
  return Object.entries(args).flatMap(([name, value]) => {
    const schema = isRecord(properties) ? properties[name] : undefined;
    const listed = isRecord(schema) && isList(schema.enum) ? schema.enum : [];
    const choices = listed.filter((choice) => typeof choice === 'string');
    const isUnlisted = typeof value === 'string' && value !== '' && !choices.includes(value);
    return choices.length > 0 && isUnlisted ? { name, value, choices } : [];
  });
}
