import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readAgentFile } from '../../../core/dialects/agent-file';
import { rename } from '../../support/rename';
import { applyEdits } from '../../../core/syntax/text-edit';
import { findingsIn } from '../../support/findings';
import { textOf, withCursor } from '../../support/marked';
import { garage, toolNamed } from '../../support/prose-agents';

/** The text after the sure edits, or the reason for refusing. */
function renamed(source, newName) {
  const { file, offset, text } = withCursor(source);
  const result = rename(file, offset, newName);
  return (
    result?.reason ??
    applyEdits(
      text,
      result.edits.filter((edit) => !edit.isDoubtful),
    )
  );
}

const promptAfter = (prompt, newName) =>
  JSON.parse(renamed(garage(prompt), newName)).states[0].state_prompt;

describe('a state', () => {
  const plain = textOf(garage('Größe "x"\n-> [$0call_closure], transition_to_call_closure'));

  test.each([
    ['a plain file', plain],
    ['a BOM, CRLF and tabs', `\uFEFF${plain.replaceAll('\n', '\r\n').replaceAll('  ', '\t')}`],
    ['escapes', plain.replace('ö', '\\u00f6\\ud83d\\ude00\\/')],
    ['one line', JSON.stringify(JSON.parse(plain))],
    ['a dashboard export', `{"agent_name": "A", "retellLlmData": ${plain}}`],
    ['a list', `[${plain}]`],
    ['a file that lacks its end', plain.slice(0, -6)],
  ])('changes no other byte in %s', (_, text) => {
    expect(renamed(text, 'bye')).toBe(text.replace('$0', '').replaceAll('call_closure', 'bye'));
  });

  test('replaces a name written with escapes, and escapes the new one', () => {
    const text = textOf(garage('', { agent_type: 'multi_prompt', starting_state: '$0main' }));
    const result = renamed(text.replace('"name": "main"', '"name": "m\\u0061in"'), 'a "b"');
    expect(result).toBe(text.replace('$0', '').replaceAll('"main"', '"a \\"b\\""'));
  });

  test('leaves words, doubtful mentions and the tool of that name', () => {
    const rest = ' Give a quote. Call `quote`. Go to quote.';
    expect(promptAfter(`[$0quote], the 'quote' state.${rest}`, 'price')).toBe(
      `[price], the 'price' state.${rest}`,
    );
  });

  test('takes the mention under the cursor as sure', () => {
    expect(promptAfter('Go to $0booking. Go to booking.', 'slot')).toBe(
      'Go to slot. Go to booking.',
    );
  });
});

describe('what is offered to tick', () => {
  const ticked = (source, newName) => {
    const { file, offset, text } = withCursor(source);
    return JSON.parse(applyEdits(text, rename(file, offset, newName).edits));
  };

  test.each([
    ['[$0booking]', 'main → booking, after booking', 'main → new_name, after new_name'],
    ['[$0booking]', '# BOOKING\nBooking is next', '# NEW_NAME\nNew_name is next'],
    ['[$0booking]', '_booking_, booking’s, bookingへ', '_new_name_, new_name’s, new_nameへ'],
    ['[$0booking]', 'TRANSITION_TO_BOOKING', 'TRANSITION_TO_NEW_NAME'],
    ['[$0call_closure]', '# Call Closure\n# Call closure', '# New Name\n# New name'],
    ['$0find_car()', 'After FIND_CAR, find car.', 'After NEW_NAME, new name.'],
    ['{{$0day}}', 'Which day? # DAY', 'Which new_name? # NEW_NAME'],
  ])('from %s: %j', (start, prose, expected) => {
    const agent = garage(`${start} So. ${prose}`);
    expect(promptAfter(`${start} So. ${prose}`, 'new_name')).toContain(prose);
    expect(ticked(agent, 'new_name').states[0].state_prompt.split(' So. ')[1]).toBe(expected);
  });

  test('is no part of a word, and no placeholder', () => {
    const prose = 'rebooking, bookings, booking_id, bookingé, {{booking}}';
    const { states } = ticked(garage(`The $0booking state: ${prose}`), 'slot');
    expect(states[0].state_prompt).toBe(`The slot state: ${prose}`);
  });

  test('may be in any wording, but not in an address', () => {
    const toolFor = (word) =>
      toolNamed('x', { description: `Before ${word}.`, url: 'https://example.com/booking' });
    const rest = { begin_message: 'A booking?', general_tools: [toolFor('booking')] };
    expect(ticked(garage('[$0booking]', rest), 'slot')).toMatchObject({
      begin_message: 'A slot?',
      general_tools: [toolFor('slot')],
    });
  });
});

test('a tool is renamed in every state that has it', () => {
  const agent = garage('Call $0find_car().');
  agent.states[1].tools.push(toolNamed('find_car'));
  expect(renamed(agent, 'x_y')).toBe(textOf(agent).replace('$0', '').replaceAll('find_car', 'x_y'));
});

test("a variable is renamed with its key, required entry and default, but a tool's argument stays", () => {
  const agent = garage('{{ $0car_model }}', { default_dynamic_variables: { car_model: '' } });
  const parameters = { type: 'object', properties: { car_model: { type: 'string' } } };
  const expected = JSON.parse(textOf(agent).replace('$0', '').replaceAll('car_model', 'car'));
  agent.states[0].tools[0].parameters = expected.states[0].tools[0].parameters = parameters;
  expect(JSON.parse(renamed(agent, 'car'))).toEqual(expected);
});

describe('refusals', () => {
  const tool = (name, rest) => ({ general_tools: [toolNamed(name, rest)] });

  test.each([
    ['[$0booking]', 'two words', 'Retell refuses the state name'],
    ['[$0booking]', '', 'needs a name'],
    ['[$0booking]', 'quote', 'already a state'],
    ['[$0booking]', 'x', 'a tool already has that name', tool('transition_to_x')],
    ['', 'x', 'no state named "gone"', { starting_state: '$0gone' }],
    ['', 'x', 'more than once', { states: [{ name: '$0a' }, { name: 'a' }] }],
    ['$0find_car', 'a b', 'Retell refuses the tool name'],
    ['$0find_car', 'book_service', 'already a tool'],
    ['$0find_car', 'transition_to_quote', 'moves to the state "quote"'],
    ['$0find_car', 'x', 'more than once', tool('find_car')],
    ['`$0quote`', 'x', 'may mean the state or the tool'],
    ['{{$0day}}', 'car_model', 'already a variable'],
    ['{{$0day}}', 'a}}b', 'cannot stand between'],
    ['{{$0day}}', 'call_id', 'name of a system variable'],
    ['{{$0current_time_Europe/Oslo}}', 'x', 'is a system variable'],
    ['{{$0day}}', 'a-b', 'could not read dv.a-b', tool('run', { type: 'code', code: 'dv.day' })],
    ['{{$0day}}', 'x', 'cannot follow', tool('run', { type: 'code', code: 'const {day} = dv;' })],
    ['{{$0day}}', 'x', 'cannot follow', tool('run', { type: 'code', code: '"day" in dv' })],
  ])('%j to %j: %s', (prompt, newName, reason, rest = {}) => {
    expect(renamed(garage(prompt, rest), newName)).toContain(reason);
  });

  test.each(['[$0main]', '{{$0day}}'])('a syntax error that hides states: %s', (prompt) => {
    const text = JSON.stringify(garage(prompt)).replace(
      ',{"name":"booking"',
      ']},{"name":"booking"',
    );
    expect(renamed(text, 'x')).toContain('could miss references');
  });
});

test('a rename adds no error, and renaming back restores every byte', async () => {
  const phrases = ['[#]', '`#`', '#', '"#"', 'Call #.', 'Go to #.', 'the # state', '#()', 'é\n"'];
  const sentence = fc.tuple(
    fc.constantFrom(...phrases),
    fc.constantFrom('call_closure', 'find_car', 'car_model'),
  );
  const errorsIn = async (text) =>
    (await findingsIn(text)).filter(({ severity }) => severity === 'error');
  const at = (text, name) => text.replace(new RegExp(`(?<=\\s")(?=${name}"[:,\\n])`), '$$0');
  await fc.assert(
    fc.asyncProperty(
      fc.array(sentence),
      fc.constantFrom('call_closure', 'find_car', 'car_model'),
      fc.stringMatching(/^z[a-z]{1,8}_[a-z]{1,8}$/),
      fc.constantFrom(1, 4, '\t'),
      async (sentences, name, newName, indent) => {
        const prompt = sentences.map(([phrase, word]) => phrase.replace('#', word)).join(' ');
        const text = JSON.stringify(garage(`So. ${prompt}`), null, indent);
        const there = renamed(at(text, name), newName);
        expect(readAgentFile(there).tree.problems).toEqual([]);
        expect(await errorsIn(there)).toEqual([]);
        expect(renamed(at(there, newName), name)).toBe(text);
      },
    ),
  );
});

test("a script's own variable of the same name does not stop a rename", () => {
  const code = { type: 'code', name: 'run', code: 'const day = dv.day;' };
  const { file, offset, text } = withCursor(garage('{{$0day}}', { general_tools: [code] }));
  expect(applyEdits(text, rename(file, offset, 'date').edits)).toContain('const day = dv.date;');
});
