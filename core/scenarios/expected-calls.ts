import { maskSecrets } from '../dialects/secrets';
import type { SettledCall } from '../runtime/log/run';
import { parseArguments } from '../runtime/replies/resolve-calls';
import { toText } from '../runtime/variables/variables';
import { toExactRecord, writeJson } from '../syntax/exact-json';
import { isList, isRecord, type JsonRecord, type JsonValue } from '../syntax/json-node';
import { counted, quote, shorten } from '../syntax/wording';
import { matcherFor, patternIn } from '../testfiles/pattern';
import type { Expectations, ExpectedCall } from '../testfiles/test-file';
import { MAX_SHOWN, type Evidence, type Mismatch } from './evidence';

interface MadeCall {
  readonly name: string;
  readonly args: JsonRecord;
}

export function ofCalls(expect: Expectations, { entries, sentArguments }: Evidence): Mismatch[] {
  const calls = entries
    .filter((entry) => entry.kind === 'tool')
    .filter(wasCarriedOut)
    .map(({ name, callId, arguments: written }) => ({
      name,
      args: sentArguments.get(callId) ?? parseArguments(written) ?? {},
    }));
  return [
    ...expect.called.flatMap((wanted) => ofCount(wanted, calls)),
    ...ofOrder(expect.calledInOrder, calls),
    ...expect.notCalled
      .filter((wanted) => calls.some((call) => fits(call, wanted)))
      .map((wanted) => mismatch(wanted, 'no call', calls)),
  ];
}

/** Whether a tool really ran. The runtime refuses one that is not offered, or badly called. */
export function wasCarriedOut({ result }: SettledCall): boolean {
  return result.source === 'runtime' ? result.successful : result.source !== 'not-run';
}

export function describeCall(name: string, args?: JsonRecord): string {
  return args ? `${quote(name)} with ${describeArguments(args)}` : quote(name);
}

/** A constant among the arguments may be a key, and reports end up in the logs of CI. */
export function describeArguments(args: JsonRecord): string {
  return shorten(maskSecrets(writeJson(args)), MAX_SHOWN);
}

function ofCount(wanted: ExpectedCall, calls: readonly MadeCall[]): Mismatch[] {
  const { span, times } = wanted;
  const count = calls.filter((call) => fits(call, wanted)).length;
  const amount = times === undefined ? 'a call' : counted(times, 'call');
  if (count === 0) {
    return [mismatch(wanted, amount, calls)];
  }
  const [expected, actual] = [`${amount} of ${describeWanted(wanted)}`, counted(count, 'call')];
  const claim = `${expected}, but the agent made ${actual}`;
  return count === (times ?? count) ? [] : [{ span, claim, expected, actual }];
}

/** Other calls may come between. Only the first that is out of place is reported. */
function ofOrder(order: readonly ExpectedCall[], calls: readonly MadeCall[]): Mismatch[] {
  let position = -1;
  for (const [index, wanted] of order.entries()) {
    position = calls.findIndex((call, place) => place > position && fits(call, wanted));
    if (position >= 0) {
      continue;
    }
    const previous = order[index - 1];
    if (!previous || !calls.some((call) => fits(call, wanted))) {
      return [mismatch(wanted, 'a call', calls)];
    }
    const hasArguments = (name: string): boolean =>
      order.some((each) => each.args && each.name.value === name);
    const expected = order.map(describeWanted).join(', ');
    const actual = calls
      .map(({ name, args }) => describeCall(name, hasArguments(name) ? args : undefined))
      .join(', ');
    const claim = `a call of ${describeWanted(wanted)} after ${describeWanted(previous)}, but the order was ${actual}`;
    return [{ span: wanted.span, claim, expected, actual }];
  }
  return [];
}

function mismatch(wanted: ExpectedCall, amount: string, calls: readonly MadeCall[]): Mismatch {
  const { span, name, args } = wanted;
  const namesakes = calls.filter((call) => call.name === name.value);
  const shown =
    args && namesakes.length > 0
      ? namesakes.map((call) => describeCall(call.name, call.args))
      : calls.map((call) => describeCall(call.name));
  const expected = `${amount} of ${describeWanted(wanted)}`;
  const actual = [...new Set(shown)].join(', ') || 'no tool';
  return { span, claim: `${expected}, but the agent called ${actual}`, expected, actual };
}

function describeWanted({ name, args }: ExpectedCall): string {
  return describeCall(name.value, args && toExactRecord(args));
}

function fits(call: MadeCall, { name, args }: ExpectedCall): boolean {
  return call.name === name.value && (!args || hasAll(call.args, toExactRecord(args)));
}

function hasAll(given: JsonRecord, wanted: JsonRecord): boolean {
  return Object.entries(wanted).every(
    ([key, value]) => Object.hasOwn(given, key) && isAsWanted(given[key] ?? null, value),
  );
}

/** An object is never held against a pattern, so one whose only key is `matches` can be expected. */
function isAsWanted(given: JsonValue, wanted: JsonValue): boolean {
  if (isRecord(given) && isRecord(wanted)) {
    return Object.keys(given).length === Object.keys(wanted).length && hasAll(given, wanted);
  }
  if (isList(given) && isList(wanted)) {
    return (
      given.length === wanted.length &&
      given.every((item, index) => isAsWanted(item, wanted[index] ?? null))
    );
  }
  const pattern = patternIn(wanted);
  return pattern === undefined
    ? given === wanted
    : given !== null && matcherFor(pattern)(toText(given));
}
