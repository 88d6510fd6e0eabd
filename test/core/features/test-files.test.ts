import { describe, expect, test } from 'vitest';
import { readAgentFile } from '../../../core/dialects/agent-file';
import { PLAIN_TEXT } from '../../../core/features/output/markup';
import { checkTestFile } from '../../../core/features/tests/check';
import { completeInTest } from '../../../core/features/tests/complete';
import { TEST_RULES } from '../../../core/features/tests/rules';
import { EXAMPLE_AGENT, EXAMPLE_AGENT_NAME } from '../../../core/features/tests/rules/examples';
import { applyEdits } from '../../../core/syntax/text-edit';
import { readTestFile } from '../../../core/testfiles/read-test-file';
import { textAt, textOf } from '../../support/marked';

const AGENT = readAgentFile(
  textOf({
    general_prompt: 'You work at {{shop}}. It is {{current_time}}.',
    general_tools: [{ type: 'end_call', name: 'hang_up', description: 'Ends the call.' }],
    starting_state: 'desk',
    states: [
      {
        name: 'desk',
        edges: [
          {
            destination_state_name: 'repair',
            parameters: { type: 'object', properties: { fault: { type: 'string' } } },
          },
        ],
      },
      { name: 'repair', state_prompt: 'Mend it.' },
    ],
  }),
);

const fileWith = (scenario) =>
  textOf({
    agent: 'a.agent.json',
    scenarios: [{ name: 'one', turns: [], expect: { ended: false }, ...scenario }],
  });
const check = (text, options = {}) =>
  checkTestFile(readTestFile(text), {
    agentFile: AGENT,
    inputs: undefined,
    levels: {},
    ...options,
  });
const summary = (text, options = {}) =>
  check(text, options).map(
    ({ severity, rule, span }) => `${severity} ${rule} ${textAt(text, span)}`,
  );
const mockOf = (tool_name) => ({ tool_name, input_match_rule: { type: 'any' }, output: '' });

describe('findings', () => {
  test.each([
    [{ starting_state: 'dsek' }, 'error test-unknown-state dsek'],
    [{ expect: { path: ['desk', 'constructor'] } }, 'error test-unknown-state constructor'],
    [{ turns: [{ user: 'Hi', expect: { state: 'x' } }] }, 'error test-unknown-state x'],
    [{ expect: { variables: { current_agent_state: 'x' } } }, 'error test-unknown-state x'],
    [{ expect: { never_visits: ['repiar'] } }, 'error test-unknown-state repiar'],
    [{ expect: { never_visits: ['upsell'] } }, 'info test-cannot-fail upsell'],
    [{ expect: { called: [{ name: 'hangup' }] } }, 'error test-unknown-tool hangup'],
    [{ expect: { not_called: ['refund'] } }, 'info test-cannot-fail refund'],
    [
      { expect: { not_called: ['transition_to_desk'] } },
      'error test-unknown-tool transition_to_desk',
    ],
    [{ tool_mocks: [mockOf('refund')] }, 'warning test-unused-mock refund'],
    [{ dynamic_variables: { shpo: 'A' } }, 'warning test-unknown-variable shpo'],
    [{ expect: { variables: { price: '1' } } }, 'warning test-unknown-variable price'],
    [
      { dynamic_variables: { price: '1' }, expect: { variables: { price: '1' } } },
      'warning test-unknown-variable price',
    ],
    [{ expect: {} }, 'error test-expects-nothing "one"'],
    [{ expect: { state: '' } }, 'error invalid-test ""'],
    [{ expect: { vists: [] } }, 'error invalid-test "vists"'],
  ])('%j gives one', (scenario, finding) => {
    expect(summary(fileWith(scenario))).toEqual([finding]);
  });

  test("the platform's variables and the config's inputs are known", () => {
    const dynamic_variables = { shop: 'A', user_number: '1', first_name: 'B', lead: 'C' };
    expect(summary(fileWith({ dynamic_variables }), { inputs: ['lead'] })).toEqual([]);
  });

  test('the nearest name is the fix', () => {
    const text = fileWith({ expect: { state: 'Repair' } });
    const [{ message, fixes }] = check(text);
    expect(message).toBe(
      'The agent has no state "Repair", so this could never hold. Did you mean "repair"?',
    );
    expect(applyEdits(text, fixes()[0].edits)).toBe(fileWith({ expect: { state: 'repair' } }));
  });

  test('a transition is told from a tool', () => {
    const [{ message }] = check(fileWith({ expect: { called: ['transition_to_repair'] } }));
    expect(message).toContain('Name its state in "visits"');
  });

  test.each([{ reason: 'There is no such file.' }, readAgentFile('{}'), readAgentFile('')])(
    'what is no agent gives one finding, at the path',
    (agentFile) => {
      expect(summary(fileWith({ starting_state: 'x' }), { agentFile })).toEqual([
        'error test-missing-agent "a.agent.json"',
      ]);
    },
  );

  test('a half-typed agent gives none', () => {
    const agentFile = readAgentFile('{ "states": [{ "name": ');
    expect(summary(fileWith({ starting_state: 'desk' }), { agentFile })).toEqual([]);
  });

  test('what a schema finds is left to it', () => {
    const options = { isSchemaChecked: true };
    expect(summary(fileWith({ vists: 1, starting_state: 'x' }), options)).toEqual([
      'error test-unknown-state x',
    ]);
    expect(summary(fileWith({ expect: {} }), options)).toHaveLength(1);
    expect(summary('{ "agent": ', options)).toEqual([]);
  });

  test('the config sets levels, but cannot hide a syntax error', () => {
    const levels = { 'test-unknown-state': 'hint', 'invalid-test': 'off' };
    expect(summary(fileWith({ vists: 1, starting_state: 'x' }), { levels })).toEqual([
      'hint test-unknown-state x',
    ]);
    expect(check('{ "agent": ', { levels })).toMatchObject([{ severity: 'error' }]);
  });
});

describe.each(TEST_RULES)('$id', ({ id, bad, good }) => {
  function rulesBrokenBy(example) {
    const agentFile =
      example.agent === `./${EXAMPLE_AGENT_NAME}`
        ? readAgentFile(textOf(EXAMPLE_AGENT))
        : { reason: 'There is no such file.' };
    return check(textOf(example), { agentFile }).map(({ rule }) => rule);
  }

  test('the bad example breaks this rule alone', () => {
    expect(rulesBrokenBy(bad)).toEqual([id]);
  });

  test('the good example breaks none', () => {
    expect(rulesBrokenBy(good)).toEqual([]);
  });
});

describe('completion', () => {
  function complete(members, occasion = 'request') {
    const marked = `{ "scenarios": [{\n${members}\n}] }`;
    const text = marked.replace('$0', '');
    const options = { occasion, inputs: ['lead'], markup: PLAIN_TEXT };
    const offset = marked.indexOf('$0');
    const { proposals } = completeInTest(readTestFile(text), AGENT.agent, offset, options);
    return proposals.map(({ edit }) => applyEdits(text, [edit]).split('\n')[1]);
  }

  test.each([
    ['"starting_state": "$0"', '"starting_state": "desk"'],
    ['"starting_state": $0', '"starting_state": "desk"'],
    ['"starting_state": de$0', '"starting_state": "desk"'],
    ['"starting_state": "de$0', '"starting_state": "desk"'],
    ['"expect": { "state": "d$0xx" }', '"expect": { "state": "desk" }'],
    ['"expect": { "path": ["a", $0] }', '"expect": { "path": ["a", "desk"] }'],
    ['"expect": { "called": [$0] }', '"expect": { "called": ["hang_up"] }'],
    ['"tool_mocks": [{ "tool_name": "$0" }]', '"tool_mocks": [{ "tool_name": "hang_up" }]'],
    ['"dynamic_variables": { "$0" }', '"dynamic_variables": { "shop" }'],
    ['"expect": { "variables": {$0} }', '"expect": { "variables": {"fault"} }'],
  ])('%s', (before, after) => {
    expect(complete(before)[0]).toBe(after);
  });

  test('offers each name of the kind, and no other', () => {
    expect(complete('"starting_state": "$0"')).toHaveLength(2);
    expect(complete('"dynamic_variables": { "$0": "" }').slice(0, 3)).toEqual(
      ['shop', 'lead', 'fault'].map((name) => `"dynamic_variables": { "${name}": "" }`),
    );
  });

  test.each([
    '"name": "$0"',
    '"expect": { $0 }',
    '"expect": { "says": [$0] }',
    '"expect": { "state": "desk"$0 }',
    '"dynamic_variables": { "shop": "a $0b" }',
    '"dynamic_variables": { "shop": $0 }',
  ])('offers nothing in %s', (members) => {
    expect(complete(members)).toEqual([]);
  });

  test('a typed brace opens no list', () => {
    expect(complete('"dynamic_variables": {$0}', 'typing')).toEqual([]);
  });
});

test.each([
  ['find', "{ slot: '9:00' }", ['test-broken-mock']],
  ['find', '{ "slot": "9:00" }', []],
  ['find', 'The calendar is down.', []],
  ['log', '{ done }', []],
])('a mock of %s with the output %s', (name, output, rules) => {
  const tools = [
    { type: 'custom', name: 'find', response_variables: { slot: 'slot' } },
    { type: 'custom', name: 'log' },
  ];
  const agentFile = readAgentFile(textOf({ general_prompt: '', general_tools: tools }));
  const findings = check(fileWith({ tool_mocks: [{ ...mockOf(name), output }] }), { agentFile });
  expect(findings.map(({ rule }) => rule)).toEqual(rules);
});
