import type { Stage } from '../model/agent';
import { TRANSITION_PREFIX, transitionName } from '../model/stages';
import type { ResolvedCall } from '../runtime/log/events';
import type { ModelCall } from '../runtime/replies/model-port';
import { parseArguments } from '../runtime/replies/resolve-calls';
import { writeJson } from '../syntax/exact-json';
import type { JsonRecord } from '../syntax/json-node';
import type { RecordedCall } from '../testfiles/recording';

/** A call that the model made in `state`, as a recording holds it. */
export function recordCall(
  { call, name, effect: { kind } }: ResolvedCall,
  stage: Stage | undefined,
): RecordedCall {
  const isMove = kind === 'move' || (kind === 'refuse' && name.startsWith(TRANSITION_PREFIX));
  const target = isMove ? { move: name.slice(TRANSITION_PREFIX.length) } : { tool: name };
  const outcome = kind === 'refuse' && { refused: true };
  const args = parseArguments(call.arguments);
  if (!args) {
    return { ...target, arguments: call.arguments, ...outcome };
  }
  const isVariable =
    target.move === undefined ? () => kind === 'extract' : asksFor(stage, target.move);
  const variables = pick(args, isVariable);
  const others = pick(args, (key) => !isVariable(key));
  return {
    ...target,
    ...(variables && { variables }),
    ...(others && { arguments: others }),
    ...outcome,
  };
}

/**
 * The call to make in a replay. A move stores whatever it is passed, so it must lose the values
 * that its edge no longer asks for: no model would pass them now.
 */
export function replayCall(call: RecordedCall, stage: Stage | undefined): ModelCall {
  const name = nameOfCall(call);
  if (typeof call.arguments === 'string') {
    return { id: '', name, arguments: call.arguments };
  }
  const { variables = {} } = call;
  const asked = 'move' in call ? pick(variables, asksFor(stage, call.move)) : variables;
  return { id: '', name, arguments: writeJson({ ...asked, ...call.arguments }) };
}

export function nameOfCall(call: RecordedCall): string {
  return 'move' in call ? transitionName(call.move) : call.tool;
}

function asksFor(stage: Stage | undefined, destination: string): (key: string) => boolean {
  const exit = stage?.exits.find((each) => each.destination?.value === destination);
  const names = new Set(exit?.parameters?.properties.map(({ name }) => name.value));
  return (key) => names.has(key);
}

/** Nothing in place of an empty record. */
function pick(record: JsonRecord, isWanted: (key: string) => boolean): JsonRecord | undefined {
  const entries = Object.entries(record).filter(([key]) => isWanted(key));
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}
