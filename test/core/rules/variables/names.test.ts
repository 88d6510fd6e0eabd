import { describe, expect, test } from 'vitest';
import {
  agentOf,
  extract,
  fixed,
  lookUp,
  messages,
  script,
  state,
  summary,
  to,
  variableFindings,
  withInputs,
} from './agents';

const prompting = (prompt, more = {}) => ({ general_prompt: prompt, general_tools: [], ...more });

/** An edge passes `party_size` to the state with this prompt. */
const booking = (prompt, tools = []) =>
  agentOf([state('a', '', [to('b', 'party_size')]), state('b', prompt, [], tools)]);

describe('undeclared-variable', () => {
  test.each([
    'shop_name',
    'SHOP',
    'shopName',
    'two words',
    'shop.name',
    'firstName',
    'current_time_zone',
    'current_time_slot',
  ])('is an info for {{%s}}', async (name) => {
    expect(await summary(prompting(`{{${name}}} {{${name}}}`))).toEqual([
      `info undeclared-variable «${name}»`,
    ]);
  });

  test.each(['phone_number', 'agent_name', 'name', 'state'])(
    'offers no system variable for {{%s}}',
    async (name) => {
      const [finding] = await variableFindings(prompting(`{{${name}}}`));
      expect(finding.fixes().map(({ title }) => title)).toEqual([
        expect.stringContaining('default'),
      ]);
    },
  );

  test('is a warning once the config declares inputs', async () => {
    const agent = prompting('{{shop}} {{owner}}');
    expect(await summary(agent, withInputs('shop'))).toEqual([
      'warning undeclared-variable «owner»',
    ]);
    expect(await summary(agent, withInputs())).toHaveLength(2);
    expect(await summary(agent, withInputs('shop', 'owner'))).toEqual([]);
  });

  test.each([
    '{{current_time}} {{user_number}} {{session_duration_ms}} {{current_time_ms}}',
    '{{first_name}} {{last_name}} {{do_not_call}}',
    'Never read {{...}} aloud.',
    'Skip text that has {{ or }} in it, or "{{" and "}}".',
    'Never say {{variable_name}} or {{}} or {{<name>}}.',
    'A value that starts with {{ is unfilled.',
    'Reply with {"a": {"b": 1}} or {{"a": 1}}.',
    'If {{shop}} is known, name it.',
    'Store the answer in {{answer}}.',
  ])('is quiet, with or without inputs: %s', async (prompt) => {
    expect(await summary(prompting(prompt))).toEqual([]);
    expect(await summary(prompting(prompt), withInputs())).toEqual([]);
  });

  test("says that a tool's argument is not stored", async () => {
    const tool = { ...lookUp(), parameters: to('b', 'day').parameters };
    expect(await messages(prompting('Confirm {{day}}.', { general_tools: [tool] }))).toEqual([
      `"day" is only an argument of the tool "look_up", and arguments are not stored as variables. Pass it on an edge, or take it from the tool's response.`,
    ]);
  });

  test('says that a null default sets nothing, and replaces it', async () => {
    const withDefault = (shop) => prompting('{{shop}}', { default_dynamic_variables: { shop } });
    expect(await messages(withDefault(null))).toEqual([expect.stringContaining('is null')]);
    expect(await fixed(withDefault(null))).toEqual({
      'Give "shop" an empty default': withDefault(''),
    });
    expect(await summary(withDefault(''))).toEqual([]);
  });

  test("allows for Dialgem's general functions, which live outside the file", async () => {
    const agent = { agent_type: 'llm', system_prompt: '{{balance}}' };
    expect(await summary(agent)).toEqual(['info undeclared-variable «balance»']);
    expect(await messages(agent)).toEqual([expect.stringContaining('or from a general tool')]);
  });

  test('suggests a near name that nothing uses, and does not call that unused', async () => {
    expect(await messages(booking('{{party_sise}}'))).toEqual([
      expect.stringContaining('Did you mean "party_size"?'),
    ]);
    expect(Object.entries(await fixed(booking('{{party_sise}}')))[0]).toEqual([
      'Change to "party_size"',
      booking('{{party_size}}'),
    ]);
  });

  test('takes two near names to be both meant', async () => {
    const agent = prompting('{{greeting_formal}} {{greeting_informal}}', {
      default_dynamic_variables: { greeting_formal: 'Good day' },
    });
    expect(await summary(agent)).toEqual(['info undeclared-variable «greeting_informal»']);
    expect(await messages(agent)).toEqual([expect.not.stringContaining('Did you mean')]);
  });
});

describe('misspelled-variable', () => {
  test.each(['partySize', 'Party_Size', 'party size', 'party-size', 'PARTYSIZE'])(
    'is the only finding for {{%s}}, and mends each use',
    async (name) => {
      const agent = booking(`{{${name}}} and\n{{ ${name} }}`);
      expect(await summary(agent)).toEqual([`warning misspelled-variable «${name}»`]);
      expect(await fixed(agent)).toEqual({
        'Change to "party_size"': booking('{{party_size}} and\n{{ party_size }}'),
      });
    },
  );

  test.each([
    ['currentTime', 'current_time'],
    ['current_time_MS', 'current_time_ms'],
    ['Current Time Europe/Oslo', 'current_time_Europe/Oslo'],
    ['shop_name', 'shopName'],
  ])('knows the platform and the inputs: %s', async (wrong, right) => {
    const agent = prompting(`{{${wrong}}}`);
    expect(await summary(agent, withInputs('shopName'))).toEqual([
      `warning misspelled-variable «${wrong}»`,
    ]);
    expect(Object.values(await fixed(agent, withInputs('shopName')))).toEqual([
      prompting(`{{${right}}}`),
    ]);
  });

  test('is quiet when both spellings are set', async () => {
    expect(await summary(booking('{{party_size}} {{partySize}}'), withInputs('partySize'))).toEqual(
      [],
    );
  });

  test('keeps code valid', async () => {
    const reading = (code) =>
      prompting('', { general_tools: [script(code)], default_dynamic_variables: { 'a-b': '' } });
    expect(Object.values(await fixed(reading('return dv.a_b;')))).toEqual([
      reading('return dv["a-b"];'),
    ]);
  });
});

describe('malformed-variable', () => {
  test.each([
    ['{{party_size || 2}}', '{{party_size || 2}}'],
    ['{{ party_size | default: 2 }}', '{{ party_size | default: 2 }}'],
    ['{{party_size > 6 ? big : small}}', '{{party_size > 6 ? big : small}}'],
    ['{{party_size + 1}}', '{{party_size + 1}}'],
    ['{{#if party_size}} yes {{else}} no {{/if}}', '{{#if party_size}}'],
    ['{{if party_size}} yes {{end}}', '{{if party_size}}'],
    ['{% if party_size %} yes {% else %} no {% endif %}', '{% if party_size %}'],
  ])('reports logic once: %s', async (prompt, at) => {
    expect(await summary(booking(prompt))).toEqual([`warning malformed-variable «${at}»`]);
  });

  test.each([
    '{party_size}',
    '{{party_size}',
    '{{ party_size }',
    '{{party_size',
    '{party_size}}',
    'party_size}}',
  ])('mends %s', async (written) => {
    const agent = booking(`For "é"\n${written} people, so ${written}.`.replace(', so', '\nso'));
    expect(await summary(agent)).toEqual([`warning malformed-variable «${written}»`]);
    expect(await fixed(agent)).toEqual({
      'Change to {{party_size}}': booking('For "é"\n{{party_size}} people\nso {{party_size}}.'),
    });
  });

  test('finds an unclosed variable before a good one, and two slips that seem to pair up', async () => {
    expect(await summary(booking('{{day} for {{party_size}}'))).toEqual([
      'warning malformed-variable «{{day}»',
    ]);
    expect(await summary(booking('{{day} for {party_size}}'))).toEqual([
      'warning malformed-variable «{{day}»',
      'warning malformed-variable «{party_size}}»',
    ]);
  });

  test('knows a name from its other uses', async () => {
    expect(await summary(prompting('{{shop}} or {shop}'))).toEqual([
      'info undeclared-variable «shop»',
      'warning malformed-variable «{shop}»',
    ]);
  });

  test.each([
    'Say "see you on {day}".',
    'Send {"order": {"guests": {{party_size}}}}.',
    'Send {"order": {"guests": party_size}}.',
    'Send {order: {guests: party_size}}.',
    'Send {"order": {day}}.',
    'Send {"order": {party_size: 2}}.',
    '{{{party_size}}}',
    'Ask for [party_size], at 100% {or so}.',
  ])('is quiet: %s', async (prompt) => {
    expect(await summary(booking(`{{party_size}}\n${prompt}`))).toEqual([]);
  });

  test('leaves code and deployment placeholders alone', async () => {
    const tools = [
      script('const {KEY} = dv; if (KEY) {{ return 1; }}'),
      { ...lookUp(), headers: { key: '${KEY}' } },
    ];
    expect(await summary(prompting('', { general_tools: tools }), withInputs('KEY'))).toEqual([]);
  });
});

describe('unknown-time-zone', () => {
  test.each([
    ['current_time_berlin', 'current_time_Europe/Berlin'],
    ['current_hour_America/New York', 'current_hour_America/New_York'],
    ['current_time_America_Chicago', 'current_time_America/Chicago'],
    ['current_calendar_Europe/Lodnon', 'current_calendar_Europe/London'],
    ['current_time_America/Oslo', 'current_time_Europe/Oslo'],
  ])('mends %s', async (wrong, right) => {
    expect(await summary(prompting(`{{${wrong}}}`))).toEqual([
      `warning unknown-time-zone «${wrong}»`,
    ]);
    expect(Object.values(await fixed(prompting(`{{${wrong}}}`)))).toEqual([
      prompting(`{{${right}}}`),
    ]);
  });

  test.each(['current_time_local', 'current_time_Mars/Olympus'])(
    'guesses nothing for %s',
    async (name) => {
      expect(await summary(prompting(`{{${name}}}`))).toEqual([
        `warning unknown-time-zone «${name}»`,
      ]);
      expect(await fixed(prompting(`{{${name}}}`))).toEqual({});
    },
  );

  test('is quiet for real zones, nested zones and variables that only look alike', async () => {
    const zones = [
      'America/New_York',
      'UTC',
      'Asia/Kolkata',
      'Etc/GMT+5',
      'America/Argentina/Salta',
      '{{zone}} ',
      'slot',
      'text',
    ];
    const prompt = zones.map((zone) => `{{current_time_${zone}}}`).join(' ');
    const agent = prompting(prompt, { general_tools: [extract('current_time_slot')] });
    expect(await summary(agent, withInputs('zone', 'current_time_text'))).toEqual([]);
  });
});

describe('unused-variable', () => {
  test('marks what edges and tools collect in vain, but no default', async () => {
    const agent = {
      ...booking('', [extract('day'), lookUp('slot')]),
      default_dynamic_variables: { shop: '' },
    };
    expect(await summary(agent)).toEqual(
      ['party_size', 'day', 'slot'].map((name) => `hint unused-variable «${name}»`),
    );
  });

  test.each([
    ['back-ticks', booking('Repeat the `party_size`.')],
    ['a URL', booking('', [{ ...lookUp(), url: 'https://example.com/{{party_size}}' }])],
    ['code', booking('', [script('const { party_size } = dv;')])],
    ['a built name', booking('{{party_{{call_type}}}}')],
    ['a test', booking('If {{party_size}} is known, go on.')],
  ])('counts a use in %s', async (_, agent) => {
    expect(await summary(agent)).toEqual([]);
  });

  test('takes a required boolean for a gate, but not an optional one', async () => {
    const gated = (name) =>
      JSON.stringify(agentOf([state('a', '', [to('b', name)]), state('b')])).replace(
        '"string"',
        '"boolean"',
      );
    expect(await summary(gated('verified'))).toEqual([]);
    expect(await summary(gated('verified?'))).toEqual(['hint unused-variable «verified»']);
  });

  test('allows for general tools that the file does not show', async () => {
    const agent = { ...booking(''), agent_type: 'multi_prompt', general_tools: undefined };
    expect(await messages(agent)).toEqual([expect.stringContaining('unless a general tool')]);
  });
});
