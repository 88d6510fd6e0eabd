import { expect, test } from 'vitest';
import { RULES } from '../../../core/rules/all-rules';
import { edgeTo, retellAgent } from '../../../core/rules/example-parts';
import { findingsIn, summaryOf } from '../../support/findings';

const ruleNamed = (id) => RULES.find((rule) => rule.id === id);
const SELF_EDGE = retellAgent({ name: 'greet', edges: [edgeTo('greet')] });

test.each([
  ['error', ['error self-edge «greet»']],
  ['hint', ['hint self-edge «greet»']],
  ['off', []],
])('a rule set to %s', async (level, expected) => {
  const config = { rules: { 'self-edge': level } };
  expect(await summaryOf(ruleNamed('self-edge'), SELF_EDGE, config)).toEqual(expected);
});

test('a level does not bring a rule to a dialect that lacks it', async () => {
  const rule = ruleNamed('states-need-multi-prompt');
  expect(await summaryOf(rule, SELF_EDGE, { rules: { [rule.id]: 'error' } })).toEqual([]);
});

test('turning invalid-json off excuses a comment, but never an unreadable file', async () => {
  const summary = (text) =>
    summaryOf(ruleNamed('invalid-json'), text, { rules: { 'invalid-json': 'off' } });
  expect(await summary('{ "general_prompt": "Hi." } // ours')).toEqual([]);
  expect(await summary('{ "general_prompt" "Hi." }')).toEqual(['error invalid-json «"Hi."»']);
  expect(await summary('['.repeat(300))).toEqual(['error invalid-json «»']);
});

test.each([
  ['[]', '['],
  ['42', '42'],
  ['null', 'null'],
  ['"agent"', '"agent"'],
])('an agent file that holds %s gets one finding', async (text, at) => {
  expect(await findingsIn(text)).toMatchObject([{ rule: 'invalid-shape', severity: 'error', at }]);
});
