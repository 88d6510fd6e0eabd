import { stageNamed } from '../model/stages';
import { toVariables, variableLookup } from '../runtime/variables/variables';
import type { JsonString } from '../syntax/json-string';
import { quote, shorten } from '../syntax/wording';
import { describeStage } from '../testfiles/agent-names';
import { matcherFor, patternIn } from '../testfiles/pattern';
import type { Expectations, ExpectedWords } from '../testfiles/test-file';
import { MAX_SHOWN, type Evidence, type Mismatch } from './evidence';
import { ofCalls } from './expected-calls';
import { describePath } from './result';

export function mismatches(expect: Expectations, evidence: Evidence): Mismatch[] {
  return [ofRoute, ofVariables, ofCalls, ofWords, ofEnding].flatMap((check) =>
    check(expect, evidence),
  );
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
    const pattern = patternIn(value);
    const isMatch = pattern !== undefined && found !== undefined && matcherFor(pattern)(found);
    const expected = pattern === undefined ? show(wanted) : describePattern(pattern);
    const actual = show(found);
    const claim = `the variable ${quote(name.value)} to be ${expected}, but it is ${actual}`;
    return wanted === found || isMatch ? [] : { span, claim, expected, actual };
  });
}

function ofWords({ says, neverSays }: Expectations, { entries }: Evidence): Mismatch[] {
  const lines = entries.flatMap((entry) => (entry.kind === 'agent' ? entry.text : []));
  const all = lines.join(' ');
  /** The first line that holds the words, or all the lines if only together they do. */
  const find = (words: ExpectedWords): string | undefined => [...lines, all].find(finderOf(words));
  const mismatch = (words: ExpectedWords, verb: string, said: string): Mismatch => {
    const { span, value, isPattern } = words;
    const wish = `${verb} ${isPattern ? describePattern(value) : quote(value)}`;
    const actual = said === '' ? 'nothing' : JSON.stringify(shorten(said, MAX_SHOWN));
    return { span, claim: `the agent ${wish}, but it said ${actual}`, expected: wish, actual };
  };
  return [
    ...says.flatMap((words) => (find(words) === undefined ? mismatch(words, 'to say', all) : [])),
    ...neverSays.flatMap((words) => {
      const culprit = find(words);
      return culprit === undefined ? [] : mismatch(words, 'never to say', culprit);
    }),
  ];
}

function finderOf({ value, isPattern }: ExpectedWords): (said: string) => boolean {
  if (!isPattern) {
    return (said) => asHeard(said).includes(asHeard(value));
  }
  const matches = matcherFor(plainly(value), { ignoresCase: true });
  return (said) => matches(plainly(said).trim());
}

/** Without what no caller can hear: letter case, the kind of space and the curl of an apostrophe. */
export function asHeard(text: string): string {
  return plainly(text.toLowerCase().toUpperCase());
}

function plainly(text: string): string {
  return text.normalize().replace(/\s+/g, ' ').replaceAll('’', "'");
}

function describePattern(pattern: string): string {
  return `something that matches /${shorten(pattern, MAX_SHOWN)}/`;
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
