import { expect, test } from 'vitest';
import {
  branch,
  component,
  END,
  enter,
  extract,
  firstMessage,
  flow,
  found,
  foundAfterFix,
  GOES_BACK,
  isGlobal,
  LOOK_UP,
  on,
  run,
  talk,
  to,
  when,
} from './flows';

const TOOLS = { tools: [LOOK_UP] };
const PET = { name: 'pet' };
const USE = talk('use', 'Ask how {{pet}} is.', to('end'));
const EITHER_WAY = [
  talk('ask', 'Greet.', { name: 'Greeting', ...to('look', 'next') }),
  run('look', 'next'),
];

test.each([
  ['a tool before it', flow([run('look', 'use'), USE, END], TOOLS)],
  ['an extraction before it', flow([extract('note', PET, 'use'), USE, END])],
  [
    'code before it',
    flow([
      {
        id: 'js',
        type: 'code',
        code: 'return 1',
        wait_for_result: true,
        response_variables: { pet: 'a' },
        else_edge: on('Else', 'use'),
      },
      USE,
      END,
    ]),
  ],
  [
    'a test that it exists',
    flow([...EITHER_WAY, branch('next', [when('{{pet}} exists', 'use')], 'end'), USE, END], TOOLS),
  ],
  [
    'the else of a test that it does not',
    flow(
      [...EITHER_WAY, branch('next', [when('{{pet}} not_exist', 'end')], 'use'), USE, END],
      TOOLS,
    ),
  ],
  [
    'a component before it',
    flow([enter('verify', 'use'), USE, END], {
      components: [component([extract('note', PET, 'end'), END])],
    }),
  ],
  [
    'a node before its component',
    flow([extract('note', PET, 'verify'), enter('verify', 'end'), END], {
      components: [component([USE, END])],
    }),
  ],
  [
    'a shared component before it',
    flow([
      enter('verify', 'use', { component_type: 'shared' }),
      { ...USE, ...to('note') },
      extract('note', PET, 'end'),
      END,
    ]),
  ],
  [
    'every route but a jump',
    flow(
      [
        run('look', 'use'),
        USE,
        talk('help', 'Mention {{pet}}.', { ...isGlobal(), ...to('use') }),
        END,
      ],
      TOOLS,
    ),
  ],
  ['any node in flex mode', flow([USE, run('look', 'end'), END], { ...TOOLS, flex_mode: true })],
  [
    'its own node, for an equation',
    flow([run('look', 'end', { edges: [when('{{pet}} == Rex', 'end')] }), END], TOOLS),
  ],
  [
    'a node before each that runs the tool',
    flow([extract('note', { name: 'owner' }, 'look'), run('look', 'end'), END], {
      tools: [{ ...LOOK_UP, url: 'https://example.com/{{owner}}' }],
    }),
  ],
])('a variable is set by %s', async (_name, source) => {
  expect(await found(source)).toEqual([]);
});

test.each([
  [
    'warning unset-variable «pet»',
    flow([{ ...USE, ...to('look') }, run('look', 'end'), END], TOOLS),
  ],
  [
    'warning unset-variable «pet»',
    flow(
      [run('look', 'end', { wait_for_result: false, edges: [when('{{pet}} == Rex', 'end')] }), END],
      TOOLS,
    ),
  ],
  [
    'warning unset-variable «pet»',
    flow([branch('sort', [when('{{pet}} == Rex', 'end')], 'look'), run('look', 'end'), END], TOOLS),
  ],
  [
    'warning unset-variable «owner»',
    flow([run('look', 'note'), extract('note', { name: 'owner' }, 'end'), END], {
      tools: [{ ...LOOK_UP, url: 'https://example.com/{{owner}}' }],
    }),
  ],
  ['warning maybe-unset-variable «pet»', flow([...EITHER_WAY, { ...USE, id: 'next' }, END], TOOLS)],
  [
    'warning maybe-unset-variable «pet»',
    flow([enter('verify', 'use'), USE, END], {
      components: [
        component([talk('ask', 'Ask.', to('note', 'end')), extract('note', PET, 'end'), END]),
      ],
    }),
  ],
  ['info undeclared-variable «pet»', flow([talk('ask', 'Ask for the pet.', to('use')), USE, END])],
  [
    'info malformed-variable «direction»',
    flow([branch('sort', [when('direction == outbound', 'end')], 'end'), END]),
  ],
])('%s (%#)', async (finding, source) => {
  expect(await found(source)).toEqual([finding]);
});

test('the route that lacks a variable is named by titles', async () => {
  const source = flow([...EITHER_WAY, { ...USE, id: 'next', name: 'Small talk' }, END], TOOLS);
  expect(await firstMessage(source)).toContain('is not set on the route Greeting → Small talk,');
});

test('a way back brings nothing to the start that only later nodes set', async () => {
  const help = talk('help', 'Help.', isGlobal(GOES_BACK));
  const source = flow([{ ...USE, ...to('look') }, run('look', 'end'), help, END], TOOLS);
  expect(await found(source)).toEqual(['warning unset-variable «pet»']);
});

test.each(['caller_phone', 'from_number', 'callerNumber'])(
  '%s is taken for user_number',
  async (name) => {
    const source = flow([talk('ask', `Read {{${name}}} back.`, to('end')), END]);
    expect(await firstMessage(source)).toContain('Did you mean "user_number"');
    expect(await foundAfterFix(source)).toEqual([]);
  },
);
