import fc from 'fast-check';

/** Ways in which people save JSON. Each writes a value, and would write it so again. */
export const REGULAR_LAYOUTS = {
  'two spaces': (value) => `${JSON.stringify(value, null, 2)}\n`,
  'four spaces': (value) => JSON.stringify(value, null, 4),
  'tabs and CRLF': (value) => JSON.stringify(value, null, '\t').replaceAll('\n', '\r\n'),
  'a byte order mark': (value) => `\uFEFF${JSON.stringify(value, null, 2)}`,
  'a space before colons': (value) =>
    JSON.stringify(value, null, 2).replace(/^( *"[^"]*"):/gm, '$1 :'),
  minified: (value) => `${JSON.stringify(value)}\n`,
  'one line with spaces': (value) =>
    JSON.stringify(value, null, 1).replace(/,\n */g, ', ').replace(/\n */g, ''),
};

const IRREGULAR_LAYOUTS = [
  // Objects without objects in them, and lists of names, on one line.
  (value) =>
    JSON.stringify(value, null, 2).replace(/[{[]\n(?:.*[^{[\n]\n)+? *[}\]]/g, (inner) =>
      inner.replace(/\n */g, ' '),
    ),
  // Commas first.
  (value) => JSON.stringify(value, null, 2).replace(/,\n( *) {2}/g, '\n$1, '),
  // Braces that hug their list.
  (value) => JSON.stringify(value, null, 2).replace(/(\[|\},)\n *\{/g, '$1{'),
  // Escapes where none are needed.
  (value) => JSON.stringify(value, null, 2).replaceAll('k', '\\u006b'),
  // A key that a later one overrides, in every named object.
  (value) => JSON.stringify(value, null, 2).replaceAll('"name":', '"name": 1, "name":'),
];

export function valueOf(text) {
  return JSON.parse(text.replace(/^\uFEFF/, ''));
}

const STATE_NAMES = ['greet', 'booking', 'pay', 'state_1', '__proto__', 'Wrap up'];
const VARIABLES = ['day', 'party_size', 'constructor'];

const someOf = (item, maxLength) => fc.array(item, { maxLength });
const orNull = (value) => fc.option(value, { freq: 6 });
const stateName = fc.constantFrom(...STATE_NAMES);
const reference = fc.oneof(
  { arbitrary: stateName, weight: 5 },
  { arbitrary: fc.constantFrom('bookng', 'elsewhere'), weight: 1 },
);

const prose = someOf(
  fc.oneof(
    fc.constantFrom(
      'Ask "when?"\n',
      'Use {{Party Size}}.',
      'Say {day}.',
      'Call find_table.',
      'Call find_tabel.',
      'Use {{shop}} 🍜.',
      'Say {{day',
    ),
    fc.constantFrom(...VARIABLES).map((name) => `Confirm {{${name}}}.`),
    reference.map((name) => `Then call transition_to_${name}.`),
    reference.map((name) => `Go to the "${name}" state.`),
  ),
  3,
).map((sentences) => sentences.join(' '));

const parameters = fc.oneof(
  fc.constantFrom(null, {}),
  fc
    .tuple(fc.subarray(VARIABLES), fc.constantFrom('string', 'number'), fc.nat(2))
    .map(([names, type, requiredCount]) => ({
      type: 'object',
      properties: Object.fromEntries(names.map((name) => [name, { type }])),
      ...(requiredCount > 0 && { required: names.slice(0, requiredCount) }),
    })),
);

const edge = fc.record(
  {
    destination_state_name: reference,
    description: fc.constantFrom('The caller wants a table.', 'They said "yes"', ''),
    parameters,
  },
  { requiredKeys: ['destination_state_name', 'description'], noNullPrototype: true },
);

function agentOf(promptKey, typeKey, extras) {
  const tool = fc.constantFrom(
    { [typeKey]: 'end_call', name: 'end_call' },
    { [typeKey]: 'custom', name: 'find_table', url: 'https://example.com/a' },
    { [typeKey]: 'custom', name: 'find_table', url: 'https://example.com/b' },
    {
      [typeKey]: 'custom',
      name: 'send menu',
      url: 'https://example.com/c',
      descripton: 'Sends it.',
    },
  );
  const state = fc.record(
    {
      name: stateName,
      state_prompt: prose,
      tools: orNull(someOf(tool, 2)),
      edges: orNull(someOf(edge, 3)),
    },
    { requiredKeys: ['name'], noNullPrototype: true },
  );
  const states = fc.oneof(
    { arbitrary: fc.uniqueArray(state, { maxLength: 5, selector: ({ name }) => name }), weight: 5 },
    { arbitrary: someOf(state, 3), weight: 1 },
  );
  return fc.record(
    {
      ...extras,
      [promptKey]: prose,
      general_tools: orNull(someOf(tool, 2)),
      default_dynamic_variables: fc.constantFrom(null, {}, { shop: 'Noodle Bar' }),
      starting_state: orNull(reference),
      states: orNull(states),
    },
    { requiredKeys: [promptKey], noNullPrototype: true },
  );
}

/** Agents of both dialects, bare and wrapped, with the mistakes that people make. */
export const anyAgent = fc.oneof(
  agentOf('general_prompt', 'type', {}),
  agentOf('general_prompt', 'type', {}).map((agent) => ({
    agent_name: 'Host',
    retellLlmData: agent,
  })),
  agentOf('system_prompt', 'kind', {
    agent_type: fc.constantFrom('multi_prompt', 'multi_prompt', 'llm', null),
  }),
);

export const anyAgentText = inAnyLayout(anyAgent);

export function inAnyLayout(anyValue) {
  return fc
    .tuple(anyValue, fc.constantFrom(...Object.values(REGULAR_LAYOUTS), ...IRREGULAR_LAYOUTS))
    .map(([value, write]) => write(value));
}
