import type { Agent } from '../../model/agent';
import { TRANSITION_PREFIX } from '../../model/stages';
import { CONTACT_VARIABLES, isSystemVariable } from '../../model/system-variables';
import type { Report } from '../../rules/rule';
import { hasNamelessStage } from '../../rules/unknown-stage';
import type { Inputs } from '../../symbols/variables/origins';
import { cachedPer } from '../../syntax/cached';
import { contentSpan, escapeContent } from '../../syntax/json-string';
import { nearestName } from '../../syntax/nearest-name';
import { quote, quoteList } from '../../syntax/wording';
import { adviceOnMove } from '../../testfiles/read-expectations';
import type { Scenario, TestFile } from '../../testfiles/test-file';
import { namesInTests, type TestName } from '../../testfiles/test-names';
import { knownNames } from './known-names';
import type { TestRuleId } from './rules';

export interface TestReport extends Report {
  readonly rule: TestRuleId;
}

/** Each search compares every name, so a file full of wrong ones gets only this many. */
const MAX_SEARCHES = 50;

export function unknownNames(file: TestFile, agent: Agent, inputs: Inputs): TestReport[] {
  const known = knownNames(agent, inputs);
  const advice = new Map<string, Advice>();
  return namesInTests(file, agent)
    .filter((each) => !known[each.kind].has(each.name) && !isExcused(each, agent))
    .map((each): TestReport => {
      const { kind, name, place, string } = each;
      if (kind === 'tool' && place !== 'setup' && name.startsWith(TRANSITION_PREFIX)) {
        const message = adviceOnMove(place === 'prohibition');
        return { rule: 'test-unknown-tool', span: contentSpan(string), message };
      }
      const key = `${kind} ${name}`;
      if (!advice.has(key) && advice.size < MAX_SEARCHES) {
        advice.set(key, adviceOn(each, [...known[kind]]));
      }
      return report(each, advice.get(key) ?? {});
    });
}

interface Advice {
  readonly words?: string;
  readonly nearest?: string;
}

const inputsOf = cachedPer(
  ({ variables }: Scenario) => new Set(variables.map(({ name }) => name.value)),
);

function isExcused({ kind, name, place, scenario }: TestName, agent: Agent): boolean {
  if (kind !== 'variable') {
    // A blank name is reported as a wrong value.
    return name.trim() === '' || (kind === 'state' && hasNamelessStage(agent));
  }
  const isPassedIn = place !== 'setup' && inputsOf(scenario).has(name);
  return isPassedIn || isSystemVariable(name) || CONTACT_VARIABLES.includes(name);
}

function adviceOn({ kind, name }: TestName, known: readonly string[]): Advice {
  const nearest = nearestName(name, known);
  if (nearest !== undefined) {
    return { words: `Did you mean ${quote(nearest)}?`, nearest };
  }
  return { words: known.length > 0 ? `It has ${quoteList(known)}.` : `It has no ${kind}s.` };
}

function report(unknown: TestName, { words, nearest }: Advice): TestReport {
  const { kind, name, string } = unknown;
  const [rule, consequence] = faultOf(unknown, nearest !== undefined);
  const fault = `The agent has no ${kind} ${quote(name)}, so ${consequence}.`;
  const fixTo = (meant: string) => ({
    title: `Change to ${quote(meant)}`,
    edits: [{ span: contentSpan(string), text: escapeContent(meant) }],
  });
  return {
    rule,
    span: name === '' ? string.span : contentSpan(string),
    message: words ? `${fault} ${words}` : fault,
    fixes: nearest === undefined ? undefined : () => [fixTo(nearest)],
  };
}

function faultOf({ kind, place }: TestName, isSlip: boolean): [TestRuleId, string] {
  const rule = `test-unknown-${kind}` as const;
  if (place === 'prohibition') {
    return [isSlip ? rule : 'test-cannot-fail', 'this could never fail'];
  }
  if (place === 'expectation') {
    return [rule, 'this could never hold'];
  }
  switch (kind) {
    case 'state':
      return [rule, 'the call cannot start there'];
    case 'tool':
      return ['test-unused-mock', 'this mock is never used'];
    case 'variable':
      return [rule, 'this value is never used'];
  }
}
