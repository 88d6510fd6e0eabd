import { describe, expect, test } from 'vitest';
import {
  backtestMarkdown,
  backtestText,
  describePlan,
  planBacktest,
  runBacktest,
} from '../../../core/api/backtest';
import {
  edgeTo,
  equation,
  flowOf,
  node,
  otherwise,
  runs,
  skip,
  talk,
} from '../../support/flow-builder';
import { agent, tool, user } from '../../support/call-items.mjs';
import { logOf, movedTo, repairShop, wentTo } from '../../support/logged-calls';
import { memoryFiles } from './memory-files';

const call = (name, args = {}) => ({ id: '', name, arguments: JSON.stringify(args) });
const speaks = () => ({ text: 'Well.' });

/** `answer` gets each request, with the caller's last line as `line`. */
async function backtest(file, logs, answer = speaks, { base = undefined, ...options } = {}) {
  const files = memoryFiles({ 'a.json': JSON.stringify(file), 'logs.json': JSON.stringify(logs) });
  const plan = await planBacktest(files, 'a.json', ['logs.json'], {
    ...options,
    base: base && { name: 'HEAD', text: JSON.stringify(base) },
  });
  const requests = [];
  const model = {
    async reply(request) {
      requests.push(request);
      const line = request.messages.findLast(({ role }) => role === 'user')?.text;
      return { text: '', calls: [], ...(await answer({ ...request, line })) };
    },
  };
  const notice = describePlan(plan, 'host');
  const result = await runBacktest(plan, () => model, { signal: options.stop });
  return { ...result, sent: requests, planned: plan.requestCount, notice };
}

const changes = ({ differences }) =>
  differences.map(({ cause, state, logged, base, now, moments }) =>
    [cause, state, logged, base, now, moments].filter((part) => part !== null).join(' | '),
  );
const gaps = ({ notCompared }) => notCompared.map(({ reason, moments }) => `${reason} ${moments}`);

const stayed = (id, line = 'My chain snapped') =>
  logOf(id, [agent('Hello.'), user(line), agent('Pardon?')]);
const booked = logOf(
  'booked',
  [
    agent('Hello.'),
    user('A flat'),
    user('tyre'),
    movedTo('repair'),
    agent('When?'),
    user('Tomorrow'),
    agent('One moment.'),
    tool('find_slot', { day: '2024-03-29', note: 'a flat tyre' }),
    agent('Booked.'),
    user('Bye'),
  ],
  { retell_llm_dynamic_variables: { shop: 'Spokes' } },
);
const asBooked =
  (args) =>
  ({ system, messages, line }) => {
    if (system.includes('State: desk')) {
      return { calls: [call('transition_to_repair')] };
    }
    const isDue = line === 'Tomorrow' && messages.at(-1).role === 'user';
    return isDue ? { calls: [call('find_slot', args)] } : speaks();
  };

describe('states', () => {
  test("asks after each answered turn, move and result, with the call's clock and variables", async () => {
    const result = await backtest(
      repairShop(),
      [booked],
      asBooked({ day: '2024-03-29', note: 'Puncture' }),
    );

    expect(result.moments).toEqual({ same: 4, different: 0, notCompared: 0, withoutModel: 0 });
    expect([result.planned, result.requests]).toEqual([4, 4]);
    expect(result.sent.map(({ messages }) => messages.length).sort((a, b) => a - b)).toEqual([
      3, 5, 7, 10,
    ]);
    for (const { system } of result.sent) {
      expect(system).toContain(
        'You answer for Spokes. It is Thursday, March 28, 2024 at 11:46 PM PDT.',
      );
    }
  });

  test('groups the moments that changed alike, with examples from several calls', async () => {
    const logs = [...['a', 'b', 'c', 'd'].map((id) => stayed(id)), stayed('e', 'My bill')];

    const result = await backtest(repairShop(), logs, ({ line }) => ({
      calls: [call(line === 'My bill' ? 'refund' : 'transition_to_repair')],
    }));

    expect(changes(result)).toEqual([
      'unknown | desk | stayed | moved to "repair" | 4',
      'unknown | desk | stayed | called "refund", which would be refused | 1',
    ]);
    expect(result.differences[0].examples).toHaveLength(3);
    expect(result.differences[1].examples).toMatchObject([
      {
        call: 'e',
        file: 'logs.json',
        turn: 1,
        event: 3,
        caller: 'My bill',
        logged: { said: 'Pardon?' },
      },
    ]);
  });

  test.each([
    [{ day: '2024-03-30', note: 'x' }, ['day']],
    [{ day: '2024-03-29' }, ['note']],
    [{ day: '2024-03-29', note: '{{fault}}' }, ['note']],
  ])('reports the arguments %j', async (args, names) => {
    const { differences } = await backtest(repairShop(), [booked], asBooked(args));

    expect(differences.map((each) => each.arguments)).toEqual([names]);
  });

  test('takes one reply with two calls for the two that the log has in a row', async () => {
    const items = [wentTo('repair'), user('Go'), tool('find_slot'), tool('end_call')];

    const result = await backtest(repairShop(), [logOf('a', items)], ({ messages }) => ({
      calls: messages.length === 1 ? [call('end_call'), call('find_slot')] : [call('end_call')],
    }));

    expect(result.moments).toMatchObject({ same: 2, different: 0 });
  });

  test('keeps to one state, and refuses one that is not there', async () => {
    const result = await backtest(repairShop(), [booked], speaks, { state: 'desk' });

    expect(changes(result)).toEqual(['unknown | desk | moved to "repair" | stayed | 1']);
    expect(result.requests).toBe(1);
    await expect(backtest(repairShop(), [booked], speaks, { state: 'dsk' })).rejects.toThrow(
      'There is no state named "dsk". Did you mean "desk"?',
    );
  });

  test('spreads the limit over the calls, the same way each time', async () => {
    const turns = (id) =>
      [1, 2, 3, 4, 5, 6].flatMap((turn) => [user(`${id} ${turn}`), agent('Hm.')]);
    const logs = Array.from('abcdefgh', (id) => logOf(id, turns(id)));
    const linesAsked = async (order) => {
      const result = await backtest(repairShop(), order, speaks, { limit: 8 });
      expect(gaps(result)).toEqual(['limit 40']);
      expect(result.notice).toMatch(
        /^8 requests will go to host, for 8 moments of 8 calls\..* 40 more\.$/,
      );
      return result.sent.map(({ messages }) => messages.at(-1).text).sort();
    };

    const lines = await linesAsked(logs);

    expect(new Set(lines.map((line) => line.at(-1))).size).toBeGreaterThan(2);
    expect(await linesAsked(logs.toReversed())).toEqual(lines);
  });
});

describe('a base', () => {
  const edited = repairShop({ desk: 'A chain is a repair.' });

  test("tells the edit's effect from the model's own difference", async () => {
    const logs = [stayed('chain'), stayed('bill', 'My bill'), stayed('same', 'Hm')];

    const result = await backtest(
      edited,
      logs,
      ({ system, line }) => {
        const to = {
          'My bill': 'billing',
          'My chain snapped': system.includes('chain') && 'repair',
        }[line];
        return to ? { calls: [call(`transition_to_${to}`)] } : speaks();
      },
      { base: repairShop() },
    );

    expect(changes(result).sort()).toEqual([
      'edit | desk | stayed | stayed | moved to "repair" | 1',
      'model | desk | stayed | moved to "billing" | moved to "billing" | 1',
    ]);
    expect([result.planned, result.requests, result.moments.same]).toEqual([6, 6, 1]);
  });

  test('is not asked where it gives the same request, and the limit goes to the edit first', async () => {
    const whole = await backtest(edited, [booked], speaks, { base: repairShop() });
    const limited = await backtest(edited, [booked], speaks, { base: repairShop(), limit: 1 });

    expect([whole.planned, whole.sent.length]).toEqual([5, 5]);
    expect(limited.sent.map(({ system }) => system.split('\n').at(-1))).toEqual([
      'A chain is a repair.',
      'Ask what is wrong.',
    ]);
  });

  test('with another model is another request, unless one model answers for both', async () => {
    const base = repairShop({ model: 'gpt-4o' });
    const count = async (options) =>
      (await backtest(repairShop(), [stayed('a')], speaks, { base, ...options })).requests;

    expect([await count({}), await count({ isModelChosen: true })]).toEqual([2, 1]);
  });
});

describe('what cannot be compared is never the same', () => {
  test('a state that is gone, and a log of words alone', async () => {
    const gone = [
      user('Hi'),
      movedTo('old'),
      agent('Yes?'),
      user('Bill'),
      movedTo('billing'),
      agent('So.'),
    ];
    const words = [
      { role: 'user', text: 'Hi' },
      { role: 'agent', text: 'Yes?' },
    ];

    const result = await backtest(repairShop(), [logOf('a', gone), { id: 'b', transcript: words }]);

    expect(gaps(result)).toEqual(['missing-state 2', 'no-route 1']);
    expect(result.moments).toMatchObject({ same: 1, different: 1, notCompared: 3 });
  });

  test('a failure, after five of which in a row nothing more is sent', async () => {
    const logs = Array.from({ length: 30 }, (_, id) => stayed(`c${id}`));

    const result = await backtest(repairShop(), logs, () => Promise.reject(new Error('No key.')));

    expect(result.moments).toMatchObject({ same: 0, notCompared: 30 });
    expect(result.requests).toBeLessThan(10);
    expect(result.notCompared.map(({ message }) => message)).toEqual([
      'Not sent, since 5 requests in a row had failed.',
      'No key.',
    ]);
  });

  test('a stop, which keeps the answers so far', async () => {
    const stop = new AbortController();
    let count = 0;
    const answer = () => {
      if (++count === 6) {
        stop.abort();
      }
      return count <= 2 ? speaks() : new Promise(() => {});
    };
    const logs = Array.from({ length: 10 }, (_, id) => stayed(`c${id}`));

    const result = await backtest(repairShop(), logs, answer, { stop: stop.signal });

    expect([result.moments.same, result.requests, ...gaps(result)]).toEqual([2, 6, 'stopped 8']);
  });
});

describe('flows', () => {
  const orders = (shipped, more = {}) =>
    flowOf([
      talk('ask', { edges: [edgeTo('find', 'They gave a number.')] }),
      runs('find', { edges: [edgeTo('good', equation([['{{status}}', '==', shipped]]))], ...more }),
      talk('good', skip('bye')),
      talk('bad'),
      node('bye', 'end'),
    ]);
  const opening = [wentTo('ask'), agent('Number?'), user('Seven'), wentTo('find', 'ask')];
  const lookUp = tool('look_up', { order: '7' }, { status: 'sent' });
  const ending = [wentTo('good', 'find'), agent('It is out.'), wentTo('bye', 'good')];
  const found = logOf('found', [...opening, lookUp, ...ending]);
  const stuck = logOf('stuck', [...opening, lookUp, user('Hello?')]);
  const asLogged = ({ tools }) => ({ calls: [call(tools[0].name, { order: '7' })] });

  test('a model is asked only for choices and arguments', async () => {
    const result = await backtest(orders('sent'), [found], asLogged);

    expect(result.moments).toEqual({ same: 4, different: 0, notCompared: 0, withoutModel: 2 });
    expect(result.sent.flatMap(({ tools }) => tools.map(({ name }) => name)).sort()).toEqual([
      'look_up',
      'transition_to_find',
    ]);
  });

  test('a mended equation frees a call that was stuck, whatever the limit', async () => {
    const options = { base: orders('shipped'), limit: 1 };

    const result = await backtest(orders('sent'), [stuck], asLogged, options);

    expect(changes(result)).toEqual(['edit | find | stayed | stayed | moved to "good" | 1']);
  });

  test('the else edge is taken when nothing holds', async () => {
    const result = await backtest(orders('shipped', otherwise('bad')), [found], asLogged);

    expect(changes(result)).toEqual(['file | find | moved to "good" | moved to "bad" | 1']);
  });

  test('one reply serves two versions that differ only in where the else edge leads', async () => {
    const version = (to) =>
      flowOf([
        talk('ask', { edges: [edgeTo('a', 'Yes.')], ...otherwise(to) }),
        talk('a'),
        talk('b'),
        talk('c'),
      ]);
    const log = logOf('x', [
      wentTo('ask'),
      agent('So?'),
      user('No'),
      wentTo('b', 'ask'),
      agent('Oh.'),
    ]);

    const result = await backtest(version('c'), [log], () => ({ text: 'NONE' }), {
      base: version('b'),
    });

    expect(changes(result)).toEqual([
      'edit | ask | moved to "b" | moved to "b" | moved to "c" | 1',
    ]);
    expect(result.requests).toBe(1);
  });

  test("an equation reads the call's own hour", async () => {
    const late = equation([['{{current_hour}}', '>', '23.7']]);
    const flow = flowOf([
      node('when', 'branch', { edges: [edgeTo('closed', late)], ...otherwise('open') }),
      talk('closed'),
      talk('open'),
    ]);
    const log = logOf('x', [wentTo('when'), wentTo('open', 'when'), agent('Hi.')]);

    const result = await backtest(flow, [log]);

    expect(changes(result)).toEqual(['file | when | moved to "open" | moved to "closed" | 1']);
    expect(result.notice).toMatch(/^No request is needed/);
  });

  test('a caller who speaks into a skip edge makes no difference', async () => {
    const items = [
      wentTo('good'),
      agent('It is'),
      user('Yes?'),
      agent('out.'),
      wentTo('bye', 'good'),
    ];

    const result = await backtest(orders('sent'), [logOf('x', items)]);

    expect([result.moments.different, ...gaps(result)]).toEqual([0, 'unclear 1']);
  });
});

test("the reports quote a caller's words as text", async () => {
  const logs = [
    stayed('call_1', '<b>chain</b>\n# off'),
    logOf('call_2', [wentTo('old'), user('A'), agent('B')]),
  ];
  const result = await backtest(
    repairShop({ desk: 'A chain is a repair.' }),
    logs,
    ({ system }) =>
      system.includes('chain') ? { calls: [call('transition_to_repair')], model: 'm' } : speaks(),
    { base: repairShop() },
  );

  expect(backtestText(result)).toMatchInlineSnapshot(`
    "2 moments in 2 calls: 1 different, 0 the same, 1 not compared.
    2 requests, answered by "m".

    Changed by the edit since HEAD
      desk: 1 of 1 moment, in 1 call
        In the call: stayed
        At HEAD: stayed
        Now: moved to "repair"
        call_1, turn 1: "<b>chain</b> # off"
          In the call: "Pardon?"
          At HEAD: "Well."

    Not compared
      1 moment in 1 call: Today's file has no state "old".
    "
  `);
  expect(backtestMarkdown(result)).toMatchInlineSnapshot(`
    "# Backtest of a.json

    2 moments in 2 calls: 1 different, 0 the same, 1 not compared. 2 requests, answered by "m".

    ## Changed by the edit since HEAD

    - **desk**: 1 of 1 moment, in 1 call
      - In the call: stayed
      - At HEAD: stayed
      - Now: moved to "repair"
      - \`call_1\`, turn 1: "\\<b\\>chain\\</b\\> \\# off"
        - In the call: "Pardon?"
        - At HEAD: "Well."

    ## Not compared

    - 1 moment in 1 call: Today's file has no state "old".
    "
  `);
});
