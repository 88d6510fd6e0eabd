import { describe, expect, test } from 'vitest';
import {
  component,
  END,
  enter,
  flow,
  found,
  foundAfterFix,
  isGlobal,
  on,
  talk,
  to,
  transfer,
} from './flows';

const TRANSFER = transfer('last', 'a');
const HANG_UP = { ...END, id: 'last' };

describe.each([HANG_UP, TRANSFER])('a node of the type $type', (node) => {
  const saying = (type, text, more = {}) => ({ ...node, instruction: { type, text }, ...more });
  const after = (last, exits = to('last'), more = {}) =>
    flow([talk('a', 'Help them.', exits), last], more);
  const SKIP = { skip_response_edge: on('Skip response', 'last') };

  test.each([
    ['static_text', 'Mind how you go.'],
    ['prompt', 'Thank them for their patience.'],
    ['prompt', 'Let the caller know what happens next. Do not ask anything.'],
    ['prompt', 'Wish them a good evening'],
  ])('never says the %s %j, until the fix', async (type, text) => {
    const source = after(saying(type, text));
    expect(await found(source)).toEqual([`warning unspoken-instruction «${text}»`]);
    expect(await foundAfterFix(source)).toEqual([]);
  });

  test.each([
    ['static_text', ' '],
    ['prompt', 'Politely end the call'],
    ['prompt', 'Transferring your call now.'],
    ['prompt', 'Hang up.'],
    ['prompt', 'Say nothing.'],
    ['prompt', 'Leave without a goodbye.'],
    ['prompt', "Don't say another word."],
    ['prompt', 'The goodbye has already been said.'],
  ])('has nothing to say in the %s %j', async (type, text) => {
    expect(await found(after(saying(type, text)))).toEqual([]);
  });

  test('may be silent on purpose', async () => {
    const last = saying('static_text', 'Bye.', { speak_during_execution: false });
    expect(await found(after(last))).toEqual([]);
  });

  test('may be announced by the node before, unless calls also jump to it', async () => {
    const reported = 'warning unspoken-instruction «Bye.»';
    expect(await found(after(saying('static_text', 'Bye.'), SKIP))).not.toContain(reported);
    expect(await found(after(saying('static_text', 'Bye.', isGlobal()), SKIP))).toContain(reported);
  });

  test('is left alone in flex mode', async () => {
    const source = after(saying('static_text', 'Bye.'), to('last'), { flex_mode: true });
    expect(await found(source)).toEqual([]);
  });
});

test('the end of a component is left alone', async () => {
  const last = { ...HANG_UP, instruction: { type: 'static_text', text: 'Done.' } };
  const components = [component([talk('a', 'Help them.', to('last')), last])];
  expect(await found(flow([enter('in', 'end'), END], { components }))).toEqual([]);
});
