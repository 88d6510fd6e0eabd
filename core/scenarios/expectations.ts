import { maskSecrets } from '../dialects/secrets';
import type { Agent } from '../model/agent';
import { stageNamed } from '../model/stages';
import { parseArguments } from '../runtime/replies/resolve-calls';
import { holdsAll } from '../runtime/tools/mocks';
import type { Entry, Run, SettledCall } from '../runtime/log/run';
import { toVariables, variableLookup } from '../runtime/variables/variables';
import { toExactRecord, writeJson } from '../syntax/exact-json';
import type { JsonRecord } from '../syntax/json-node';
import type { JsonString } from '../syntax/json-string';
import type { Span } from '../syntax/span';
import { quote, shorten } from '../syntax/wording';
import { describeStage } from '../testfiles/agent-names';
import type { Expectations, ExpectedCall } from '../testfiles/test-file';
import { describePath } from './result';

/** What expectations are held against. */
export interface Evidence {
  readonly agent: Agent;
  readonly run: Run;
  /** Where calls and words are looked for: one turn, or all of them. */
  readonly entries: readonly Entry[];
  /** By call id: what a tool was given, with the constants that the model never sees. */
  readonly sentArguments: ReadonlyMap<string, JsonRecord>;
}

export interface Mismatch {
  readonly span: Span;
  /** Follows "expected". */
  readonly claim: string;
  readonly expected: string;
  readonly actual: string;
}

const MAX_SHOWN = 300;

export function mismatches(expect: Expectations, evidence: Evidence): Mismatch[] {
  return [ofRoute, ofVariables, ofCalls, ofWords, ofEnding].flatMap((check) =>
    check(expect, evidence),
  );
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

function ofRoute(expect: Expectations, { agent, run }: Evidence): Mismatch[] {
  const { state, path, visits, neverVisits } = expect;
  const { stageNoun } = agent.dialect;
  const show = (name: string): string => describeStage(agent, name);
  const idOf = ({ value }: JsonString): string => stageNamed(agent, value)?.id ?? value;
  const visited = new Set<string>(run.route);
  const route = describePath(run.route.map(show));
  const found: Mismatch[] = [];
  const onRoute = ({ span, value }: JsonString, amount: string): void => {
    const expected = `${amount} to ${quote(show(value))}`;
    found.push({ span, claim: `${expected}, but the path was ${route}`, expected, actual: route });
  };
  if (state && idOf(state) !== run.state) {
    const expected = show(state.value);
    const actual = run.state === undefined ? 'no state' : show(run.state);
    const place = run.state === undefined ? actual : quote(actual);
    const claim = `the ${stageNoun} ${quote(expected)}, but the call is in ${place}`;
    found.push({ span: state.span, claim, expected, actual });
  }
  const ids = path?.states.map(idOf) ?? [];
  if (path && JSON.stringify(ids) !== JSON.stringify(run.route)) {
    const expected = describePath(ids.map(show));
    const claim = `the path ${expected}, but it was ${route}`;
    found.push({ span: path.span, claim, expected, actual: route });
  }
  visits.filter((each) => !visited.has(idOf(each))).forEach((each) => onRoute(each, 'a visit'));
  neverVisits
    .filter((each) => visited.has(idOf(each)))
    .forEach((each) => onRoute(each, 'no visit'));
  return found;
}

function ofVariables({ variables }: Expectations, { agent, run }: Evidence): Mismatch[] {
  const lookup = variableLookup(agent, run, run.startedAt);
  const show = (value: string | undefined): string =>
    value === undefined ? 'unset' : JSON.stringify(shorten(value, MAX_SHOWN));
  return variables.flatMap(({ name, value, span }) => {
    const [wanted, found] = [toVariables({ value }).value, lookup(name.value)];
    const [expected, actual] = [show(wanted), show(found)];
    const claim = `the variable ${quote(name.value)} to be ${expected}, but it is ${actual}`;
    return wanted === found ? [] : { span, claim, expected, actual };
  });
}

function ofCalls({ called, notCalled }: Expectations, evidence: Evidence): Mismatch[] {
  const calls = evidence.entries
    .filter((entry) => entry.kind === 'tool')
    .filter(wasCarriedOut)
    .map(({ name, callId, arguments: written }) => ({
      name,
      args: evidence.sentArguments.get(callId) ?? parseArguments(written) ?? {},
    }));
  const wasMade = ({ name, args }: ExpectedCall): boolean =>
    calls.some(
      (call) => call.name === name.value && (!args || holdsAll(call.args, toExactRecord(args))),
    );
  const mismatch = ({ span, name, args }: ExpectedCall, amount: string): Mismatch => {
    const namesakes = calls.filter((call) => call.name === name.value);
    const shown =
      args && namesakes.length > 0
        ? namesakes.map((call) => describeCall(call.name, call.args))
        : calls.map((call) => describeCall(call.name));
    const expected = `${amount} of ${describeCall(name.value, args && toExactRecord(args))}`;
    const actual = [...new Set(shown)].join(', ') || 'no tool';
    return { span, claim: `${expected}, but the agent called ${actual}`, expected, actual };
  };
  return [
    ...called.filter((call) => !wasMade(call)).map((call) => mismatch(call, 'a call')),
    ...notCalled.filter(wasMade).map((call) => mismatch(call, 'no call')),
  ];
}

function ofWords({ says, neverSays }: Expectations, { entries }: Evidence): Mismatch[] {
  const lines = entries.flatMap((entry) => (entry.kind === 'agent' ? entry.text : []));
  const all = lines.join(' ');
  const spoken = asHeard(all);
  const mismatch = (span: Span, wish: string, said: string): Mismatch => {
    const actual = said === '' ? 'nothing' : JSON.stringify(shorten(said, MAX_SHOWN));
    return { span, claim: `the agent ${wish}, but it said ${actual}`, expected: wish, actual };
  };
  return [
    ...says
      .filter(({ value }) => !spoken.includes(asHeard(value)))
      .map(({ span, value }) => mismatch(span, `to say ${quote(value)}`, all)),
    ...neverSays
      .filter(({ value }) => spoken.includes(asHeard(value)))
      .map(({ span, value }) => {
        const culprit = lines.find((line) => asHeard(line).includes(asHeard(value)));
        return mismatch(span, `never to say ${quote(value)}`, culprit ?? all);
      }),
  ];
}

/** Without what no caller can hear: letter case, the kind of space and the curl of an apostrophe. */
function asHeard(text: string): string {
  return text.toLowerCase().toUpperCase().normalize().replace(/\s+/g, ' ').replaceAll('’', "'");
}

function ofEnding({ ended }: Expectations, { run }: Evidence): Mismatch[] {
  if (!ended || ended.value === (run.ended !== undefined)) {
    return [];
  }
  const claim = ended.value
    ? 'the call to have ended, but it goes on'
    : 'the call to go on, but it has ended';
  const [expected, actual] = ended.value ? ['ended', 'not ended'] : ['not ended', 'ended'];
  return [{ span: ended.span, claim, expected, actual }];
}
