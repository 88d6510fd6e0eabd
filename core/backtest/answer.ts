import { WAITING_LINE_ARGUMENT } from '../compose/argument-schema';
import type { OfferedTool } from '../compose/model-view';
import type { StageId } from '../model/agent';
import type { ResolvedCall } from '../runtime/log/events';
import { parseArguments } from '../runtime/replies/resolve-calls';
import { placeholdersLeftIn } from '../runtime/variables/left-placeholders';
import { toText } from '../runtime/variables/variables';
import { isList, isRecord, type JsonRecord, type JsonValue } from '../syntax/json-node';

/** What came of a moment: in the log, or under a version of the file. No deeds means to stay. */
export interface Answer {
  readonly words: string;
  readonly deeds: readonly Deed[];
}

/** A move or a tool call. */
export interface Deed {
  /** A `refused` call is of something that was not on offer, or has broken arguments. */
  readonly kind: 'move' | 'tool' | 'refused';
  /** The stage's id, or the tool's name. */
  readonly name: string;
  /** Absent where the log does not show them, and where the file made the call. */
  readonly arguments?: JsonRecord;
  /** The schema of each argument that the model was asked for. */
  readonly asked?: JsonRecord;
}

export function moveTo(stage: StageId): Deed {
  return { kind: 'move', name: stage };
}

export function deedOf({ call, name, effect }: ResolvedCall, offer?: OfferedTool): Deed {
  const properties = offer?.parameters.properties;
  const details = {
    // The platform logs an extraction's values as its result.
    arguments: effect.kind === 'extract' ? effect.variables : parseArguments(call.arguments),
    asked: isRecord(properties) ? properties : undefined,
  };
  if (effect.kind === 'move') {
    return { ...moveTo(effect.destination), ...details };
  }
  return { kind: effect.kind === 'refuse' ? 'refused' : 'tool', name, ...details };
}

/**
 * A log does not show where one reply ended and the next began. So an answer repeats it if it does
 * the first one, two or more of the turn's deeds, in any order.
 */
export function partAnswering(logged: Answer, { deeds }: Answer): Answer {
  return { ...logged, deeds: logged.deeds.slice(0, Math.max(deeds.length, 1)) };
}

export function areAlike(one: Answer, other: Answer): boolean {
  return haveSameDeeds(one, other) && differingArguments(one, other).length === 0;
}

function haveSameDeeds(one: Answer, other: Answer): boolean {
  const [first, second] = [one, other].map(({ deeds }) => inOrder(deeds).map(keyOf).join('\n'));
  return first === second;
}

/** The names of the arguments in which two answers with the same deeds differ. */
export function differingArguments(one: Answer, other: Answer): string[] {
  const counterparts = haveSameDeeds(one, other) ? inOrder(other.deeds) : [];
  const names = inOrder(one.deeds).flatMap(({ arguments: own, asked }, index) => {
    const counterpart = counterparts[index];
    const others = counterpart?.arguments;
    if (!own || !others) {
      return [];
    }
    return Object.entries({ ...asked, ...counterpart.asked })
      .filter(([name]) => name !== WAITING_LINE_ARGUMENT)
      .filter(([name, schema]) => gistOf(own[name], schema) !== gistOf(others[name], schema))
      .map(([name]) => name);
  });
  return [...new Set(names)];
}

/** A model words free text anew each time. Of that, only its figures and placeholders count. */
function gistOf(value: JsonValue | undefined, schema: JsonValue): string | undefined {
  const text = toText(value ?? '').trim();
  if (text === '') {
    return undefined;
  }
  const { type, enum: choices } = isRecord(schema) ? schema : {};
  const isWordless = [type].flat().some((each) => each === 'boolean' || each === 'number');
  if (isWordless || isList(choices)) {
    return text;
  }
  return [text.replace(/\D/g, ''), ...placeholdersLeftIn(value ?? '')].join(' ');
}

function inOrder(deeds: readonly Deed[]): Deed[] {
  return deeds.toSorted((one, other) => keyOf(one).localeCompare(keyOf(other)));
}

function keyOf({ kind, name }: Deed): string {
  return `${kind} ${name}`;
}
