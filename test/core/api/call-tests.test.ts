import { expect, test } from 'vitest';
import { saveLogAsTest } from '../../../core/api/call-tests';
import { findSuites } from '../../../core/api/tests/find-suites';
import { runSuites } from '../../../core/api/tests/run-suites';
import { readCallLogs } from '../../../core/runtime/transcripts/call-log';
import {
  edgeTo,
  equation,
  flowOf,
  node,
  otherwise,
  runs,
  say,
  talk,
} from '../../support/flow-builder';
import { agent, tool, user } from '../../support/call-items.mjs';
import { logOf, movedTo, repairShop, wentTo } from '../../support/logged-calls';
import { memoryFiles } from './memory-files';

const TESTS = 'a.agent.test.json';

async function save(file, log, others = {}) {
  const texts = { 'a.agent.json': JSON.stringify(file), ...others };
  const files = memoryFiles(texts);
  const saved = await saveLogAsTest(files, 'a.agent.json', readCallLogs(log)[0]);
  const { suites } = await findSuites(files, ['.'], { mode: 'replay' });
  const { results } = await runSuites(files, suites, { mode: 'replay' });
  return {
    saved,
    texts,
    scenario: texts[TESTS] && JSON.parse(texts[TESTS].trim()).scenarios.at(-1),
    status: results.at(-1)?.status,
  };
}

const PHONE_CALL = {
  direction: 'inbound',
  from_number: '+14158672671',
  to_number: '+16508671234',
  recording_url: 'https://cdn.test/r.wav',
  access_token: 'tok_4f9a8b7c6d5e',
  retell_llm_dynamic_variables: { shop: 'Spokes', birthday: '1980-01-02' },
};

test('what is private is in neither file, and the test holds', async () => {
  const items = [
    agent('Hello.'),
    user('This is four one five eight six seven'),
    user('two six seven one'),
    movedTo('repair'),
    tool(
      'find_slot',
      { day: '2024-03-29', phone: '(415) 867-2671' },
      { email: 'ann@b.org', order: '3125551234' },
    ),
    agent('I will write to ann at b dot org, and ring 415-867-2671.'),
    user('Or try 650 867 9999'),
    tool('find_slot', { day: '2024-03-29', phone: '6508679999' }, { price: 19.5 }),
    agent('Done.'),
  ];

  const { saved, texts, scenario, status } = await save(
    repairShop(),
    logOf('c1', items, PHONE_CALL),
  );

  expect(status).toBe('passed');
  expect(texts[TESTS] + texts['a.agent.recording.json']).not.toMatch(
    /867|six seven|b.org|ann |cdn|tok_|1980/,
  );
  expect(scenario).toMatchInlineSnapshot(`
    {
      "clock": "2024-03-29T06:46:00.000Z",
      "dynamic_variables": {
        "agent_number": "+12025550101",
        "direction": "inbound",
        "shop": "Spokes",
        "user_number": "+12025550100",
      },
      "expect": {
        "ended": false,
        "path": [
          "desk",
          "repair",
        ],
      },
      "name": "This is two zero two five five five zero one zero zero",
      "tool_mocks": [
        {
          "input_match_rule": {
            "args": {
              "phone": "(202) 555-0100",
            },
            "type": "partial_match",
          },
          "output": "{"email":"person1@example.com","order":"3125551234"}",
          "tool_name": "find_slot",
        },
        {
          "input_match_rule": {
            "args": {
              "phone": "2025550102",
            },
            "type": "partial_match",
          },
          "output": "{"price":19.5}",
          "tool_name": "find_slot",
        },
      ],
      "turns": [
        {
          "expect": {
            "called": [
              "find_slot",
            ],
            "state": "repair",
            "variables": {
              "confirm_to": "person1@example.com",
            },
          },
          "user": "This is two zero two five five five zero one zero zero",
        },
        {
          "expect": {
            "called": [
              "find_slot",
            ],
          },
          "user": "Or try 202 555 0102",
        },
      ],
    }
  `);
  expect(saved.privacy).toMatch(
    /^Stand-ins replace 3 phone numbers and 1 e-mail address\. Read the rest/,
  );
  expect(saved.notes).toContain('Left out "birthday", which the agent does not read.');
});

test("the test has the call's clock, though the agent does not read the time", async () => {
  const file = repairShop({ general_prompt: 'Help.' });

  const { scenario } = await save(file, logOf('c1', [user('Hi'), agent('Yes?')]));

  expect(scenario.clock).toBe('2024-03-29T06:46:00.000Z');
});

test('the tests that were there keep every byte', async () => {
  const start =
    '\uFEFF{"agent":"a.agent.json",\r\n\t"scenarios": [\r\n\t\t{"name":"Hi",  "turns":[{"user":"415-867-2671"}]}';

  const { saved, texts } = await save(repairShop(), logOf('c1', [user('Hi'), agent('Yes?')]), {
    [TESTS]: `${start}\r\n\t]}`,
  });

  expect(saved.name).toBe('Hi (2)');
  expect(texts[TESTS].slice(0, start.length)).toBe(start);
});

test('a call whose tool failed is saved', async () => {
  const items = [
    user('Flat'),
    movedTo('repair'),
    tool('find_slot', {}, 'Timed out', false),
    agent('Sorry.'),
  ];

  const { scenario, status } = await save(repairShop(), logOf('c1', items));

  expect([status, scenario.tool_mocks[0].output]).toEqual(['passed', 'Timed out']);
});

test("a call is saved as far as today's file can follow it", async () => {
  const chat = [user('Hi'), agent('Yes?'), user('Hm'), agent('Yes?')];
  const astray = [
    user('Angry'),
    movedTo('complaints'),
    agent('Sorry.'),
    user('Bye'),
    agent('Bye.'),
  ];

  const { saved, scenario, status } = await save(repairShop(), logOf('c1', [...chat, ...astray]));
  const refused = await save(repairShop(), logOf('c1', astray));

  expect([status, ...scenario.turns.map((turn) => turn.user)]).toEqual(['passed', 'Hi', 'Hm']);
  expect(saved.notes[0]).toBe(
    'The call moved to "complaints", which the agent as it is now does not repeat. The test ends before that turn.',
  );
  expect(refused.saved.reason).toMatch(/leaves no whole turn for a test\.$/);
  expect(Object.keys(refused.texts)).toEqual(['a.agent.json']);
});

test('a log of words alone expects no route', async () => {
  const transcript = [
    { role: 'user', text: 'Hi' },
    { role: 'agent', text: 'Yes?' },
  ];

  const { saved, scenario, status } = await save(repairShop(), { id: 'd1', transcript });

  expect([status, scenario.expect]).toEqual(['passed', { ended: false }]);
  expect(saved.notes).toEqual([
    'The log shows no moves or tool calls. Add what the test should expect.',
  ]);
});

const byNumber = (operator, right) =>
  flowOf([
    node('who', 'branch', {
      edges: [edgeTo('known', equation([['{{user_number}}', operator, right]]))],
      ...otherwise('new'),
    }),
    say('known', 'Welcome back.', { edges: [edgeTo('find', 'They name an order.')] }),
    talk('new'),
    runs('find', otherwise('new')),
  ]);
const KNOWN_CALLER = logOf(
  'c1',
  [
    [wentTo('who'), wentTo('known', 'who'), agent('Welcome back.'), user('Order 7, bo@b.org')],
    [wentTo('find', 'known'), tool('look_up', { order: '7' }, { status: 'to bo@b.org' })],
    [wentTo('new', 'find'), agent('It is out.')],
  ],
  PHONE_CALL,
);

test('a number that an equation names stays, so that a flow takes the same route', async () => {
  const { scenario, status, texts } = await save(byNumber('==', '+14158672671'), KNOWN_CALLER);

  expect(status).toBe('passed');
  expect(scenario.expect.path).toEqual(['who', 'known', 'find', 'new']);
  expect(Object.values(texts).join()).not.toMatch(/bo@|650867/);
});

test('a route that depends on part of a number is refused, and nothing is written', async () => {
  const { saved, texts } = await save(byNumber('contains', '+1415'), KNOWN_CALLER);

  expect(saved.reason).toMatch(/^The call goes otherwise once its phone numbers/);
  expect(Object.keys(texts)).toEqual(['a.agent.json']);
});

test('an extraction that is logged without arguments keeps its values', async () => {
  const isDog = equation([['{{species}}', '==', 'dog']]);
  const flow = flowOf([
    talk('ask', { edges: [edgeTo('note', 'They named a pet.')] }),
    node('note', 'extract_dynamic_variables', {
      variables: [{ name: 'species', type: 'string', description: 'The animal.' }],
      edges: [edgeTo('dogs', isDog)],
    }),
    talk('dogs'),
  ]);
  const items = [
    [wentTo('ask'), agent('Which pet?'), user('A dog'), wentTo('note', 'ask')],
    [tool('extract_dynamic_variables', '', { species: 'dog' }), wentTo('dogs', 'note')],
    agent('Good.'),
  ];

  const { scenario, status } = await save(flow, logOf('c1', items));

  expect([status, scenario.expect.path]).toEqual(['passed', ['ask', 'note', 'dogs']]);
});
