import type { Offer } from '../compose/offers';
import type { Exit } from '../model/agent';
import { TRANSITION_PREFIX, transitionName } from '../model/stages';
import type { ResolvedCall } from '../runtime/log/events';
import type { ModelCall } from '../runtime/replies/model-port';
import { parseArguments } from '../runtime/replies/resolve-calls';
import { writeJson } from '../syntax/exact-json';
import type { JsonRecord } from '../syntax/json-node';
import type { RecordedCall, RecordedTarget } from '../testfiles/recording';

/** A call that the model made where it had these offers, as a recording holds it. */
export function recordCall(resolved: ResolvedCall, offers: readonly Offer[]): RecordedCall {
  const { call, effect } = resolved;
  const target = targetOf(resolved);
  const outcome = effect.kind === 'refuse' && { refused: true };
  const args = parseArguments(call.arguments);
  if (!args) {
    return { ...target, arguments: call.arguments, ...outcome };
  }
  const isVariable =
    'move' in target ? asksFor(exitOf(offerFor(target, offers))) : () => effect.kind === 'extract';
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
export function replayCall(call: RecordedCall, offers: readonly Offer[]): ModelCall {
  const offer = offerFor(call, offers);
  const name = offer?.name ?? ('move' in call ? transitionName(call.move) : call.tool);
  if (typeof call.arguments === 'string') {
    return { id: '', name, arguments: call.arguments };
  }
  const { variables = {} } = call;
  const asked = 'move' in call ? pick(variables, asksFor(exitOf(offer))) : variables;
  return { id: '', name, arguments: writeJson({ ...asked, ...call.arguments }) };
}

/** A move goes by ids, since the name of its function follows the titles of a flow's nodes. */
export function offerFor(target: RecordedTarget, offers: readonly Offer[]): Offer | undefined {
  if ('tool' in target) {
    return offers.find(({ name }) => name === target.tool);
  }
  const { move, exit = move } = target;
  return offers.find(({ action }) => {
    if (action.kind !== 'move') {
      return false;
    }
    const { destination = move } = action;
    return destination === move && (action.exit?.id ?? destination) === exit;
  });
}

function targetOf({ name, effect }: ResolvedCall): RecordedTarget {
  if (effect.kind === 'move') {
    const move: string = effect.destination;
    // In flex mode the model names a node, whatever edge leads there.
    const exit = effect.via === 'free' ? undefined : effect.exit;
    return exit === undefined || exit === move ? { move } : { move, exit };
  }
  const isMove = effect.kind === 'refuse' && name.startsWith(TRANSITION_PREFIX);
  return isMove ? { move: name.slice(TRANSITION_PREFIX.length) } : { tool: name };
}

function exitOf(offer: Offer | undefined): Exit | undefined {
  return offer?.action.kind === 'move' ? offer.action.exit : undefined;
}

function asksFor(exit: Exit | undefined): (key: string) => boolean {
  const names = new Set(exit?.parameters?.properties.map(({ name }) => name.value));
  return (key) => names.has(key);
}

/** Nothing in place of an empty record. */
function pick(record: JsonRecord, isWanted: (key: string) => boolean): JsonRecord | undefined {
  const entries = Object.entries(record).filter(([key]) => isWanted(key));
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}
