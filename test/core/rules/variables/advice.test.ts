import { describe, expect, test } from 'vitest';
import { DEFAULT_CONFIG } from '../../../../core/config/config';
import { readAgentFile } from '../../../../core/dialects/agent-file';
import { undeclaredInputs } from '../../../../core/rules/variables/undeclared-variable';
import { applyEdits } from '../../../../core/syntax/text-edit';
import { textOf } from '../../../support/marked';
import * as flows from '../flows/flows';
import {
  agentOf,
  fixed,
  lookUp,
  messages,
  script,
  state,
  summary,
  to,
  variableFindings,
} from './agents';

const { branch, END, extract, flow, LOOK_UP, run, talk, when } = flows;
const COMES_WITH_CALL = expect.stringContaining('so it has to come with the call');

/** Two steps, as states and as a flow. The first has the tools. */
const twoSteps = (first, second, tools = []) => [
  agentOf([state('a', first, [to('b')], tools), state('b', second)]),
  flow([
    talk('a', first, { ...flows.to('b'), type: 'subagent', tools }),
    talk('b', second, flows.to('end')),
    END,
  ]),
];

function inputsOf(source) {
  const { agent } = readAgentFile(textOf(source));
  return [...undeclaredInputs({ agent, config: DEFAULT_CONFIG }).keys()];
}

describe('an input that is spelled in two ways', () => {
  test.each([
    ['Greet {{guest name}}.', 'Thank {{guest_name}}.', 'guest name', 'guest_name'],
    ['Greet {{guest_name}}.', 'Thank {{guestName}}.', 'guestName', 'guest_name'],
    ['It is in {{City}}.', 'Name {{city}}, and spell {{city}}.', 'City', 'city'],
  ])('%j and %j', async (first, second, odd, usual) => {
    for (const source of twoSteps(first, second)) {
      expect(await messages(source)).toContain(
        `"${odd}" is spelled "${usual}" elsewhere, and a call that brings one does not fill the other. Use one spelling.`,
      );
      expect(inputsOf(source)).toEqual([usual]);
    }
  });

  test('the fix leaves one input', async () => {
    const [source] = twoSteps('Greet {{guest name}}.', 'Thank {{guest_name}}.');
    const [mended] = twoSteps('Greet {{guest_name}}.', 'Thank {{guest_name}}.');
    expect(await fixed(source)).toEqual({ 'Change to "guest_name"': mended });
  });

  test('names that differ by a letter are two inputs', () => {
    const [source] = twoSteps('Offer {{slot_a}}.', 'Offer {{slot_b}}.');
    expect(inputsOf(source)).toEqual(['slot_a', 'slot_b']);
  });
});

describe('a variable that was meant to come from a result', () => {
  const GET_FEE = { ...lookUp(), name: 'get_late_fee' };
  const STORE = 'Store "late_fee" from the result of';

  test.each([
    [script('const late_fee = 3;\nreturn { late_fee };'), 'returns it', `${STORE} "compute"`],
    [script('return {ok: true, "late_fee": 3}'), 'returns it', `${STORE} "compute"`],
    [GET_FEE, 'from the result of "get_late_fee"', `${STORE} "get_late_fee"`],
    [
      { ...lookUp(), response_variables: { owed: '$.loan.late_fee' } },
      '"look_up" stores that field as "owed"',
      'Change to "owed"',
    ],
  ])('of %j', async (tool, advice, fix) => {
    for (const source of twoSteps('Help them.', 'They owe {{late_fee}}.', [tool])) {
      const findings = await variableFindings(source);
      const { message, fixes } = findings.find(({ at }) => at === 'late_fee');
      const [{ title, edits }] = fixes();
      expect([message, title]).toEqual([expect.stringContaining(advice), fix]);
      expect(await summary(applyEdits(textOf(source), edits))).toEqual([]);
      expect(inputsOf(source)).toEqual(tool === GET_FEE ? ['late_fee'] : []);
    }
  });

  test.each([
    ['They owe {{late_fee}}.', GET_FEE],
    ['Help them.', { ...GET_FEE, name: 'waive_late_fee' }],
    ['Help them.', script('return { total: late_fee };')],
  ])('not after %j with %j', async (first, tool) => {
    for (const source of twoSteps(first, 'They owe {{late_fee}}.', [tool])) {
      expect(await messages(source)).toEqual([COMES_WITH_CALL]);
    }
  });

  const testedAfter = (node) =>
    flow(
      [
        talk('a', 'Help them.', flows.to('work')),
        node,
        branch('pick', [when('{{insured}} == true', 'end')], 'a'),
        END,
      ],
      { tools: [LOOK_UP] },
    );

  const computing = (stored) => ({
    id: 'work',
    type: 'code',
    code: 'return { insured: true };',
    wait_for_result: true,
    response_variables: stored,
    else_edge: flows.on('Else', 'pick'),
  });

  test.each([
    [computing({}), '"work" returns it'],
    [computing({ covered: 'insured' }), '"work" stores that field as "covered"'],
    [run('work', 'pick'), 'from the result of "find_pet"'],
    [extract('work', { name: 'breed' }, 'pick'), 'tested right after "work"'],
    [talk('work', 'Chat.', flows.to('pick')), 'so it has to come with the call'],
  ])('an equation after a node of the type $type', async (node, advice) => {
    expect(await messages(testedAfter(node))).toContainEqual(expect.stringContaining(advice));
  });
});

test.each([
  'Ask what is wrong, and save the answer as {{fault}}.',
  'Collect:\n- {{fault}}',
  'Ask the caller for their {{fault}}.',
])('a variable that %j was meant to store', async (prompt) => {
  for (const source of twoSteps(prompt, 'Read {{fault}} back.')) {
    expect(await messages(source)).toEqual([expect.stringContaining('talking stores nothing')]);
  }
});
