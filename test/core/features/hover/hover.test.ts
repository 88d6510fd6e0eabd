import { describe, expect, test } from 'vitest';
import { hoverAt } from '../../../../core/features/hover/hover';
import { MARKDOWN, PLAIN_TEXT } from '../../../../core/features/output/markup';
import { shortcutAgent } from '../../../support/shortcut-agent';
import { textOf, withCursor } from '../../../support/marked';

async function hover(source, markup = PLAIN_TEXT, inputs = undefined) {
  const { file, agent, offset } = withCursor(source);
  return (await hoverAt(file.tree, agent, offset, { inputs, markup }))?.text;
}

/** The agent with the cursor at the first place that reads like `marked`. */
const at = (marked, agent = shortcutAgent()) =>
  textOf(agent).replace(marked.replace('$0', ''), () => marked);

describe('a state', () => {
  test('shows its prompt, its ways in and out, its tools and its tokens', async () => {
    expect(await hover(at('"name": "ver$0ify"'))).toMatchInlineSnapshot(`
      "State verify · 2 tokens, about 60 in all

      > Ask.

      General tools: end_call

      Ways in
      - from welcome with topic: A member calls.

      Ways out
      - to booking with member_id: The id is known."
    `);
  });

  test('reads the same from its definition, an edge and a mention', async () => {
    const agent = shortcutAgent({ verify: 'Then call transition_to_booking.' });
    const defined = await hover(at('"name": "boo$0king"', agent));
    expect(defined).toContain('Tools: book_slot');
    expect(await hover(at('_name": "boo$0king"', agent))).toBe(defined);
    expect(await hover(at('transition_to_boo$0king', agent))).toBe(defined);
  });

  test('says where calls start, what no call reaches and which edge leads nowhere', async () => {
    const agent = {
      states: [{ name: 'a', edges: [{ destination_state_name: 'x' }] }, { name: 'b' }],
    };
    expect(await hover(at('"$0a"', agent))).toMatch(/calls start here[^]*to x \(no such state\)/);
    expect(await hover(at('"$0b"', agent))).toContain('no call reaches it');
    expect(await hover(at('"$0x"', agent))).toBeUndefined();
  });

  test('stays short', async () => {
    const callers = Array.from({ length: 100 }, (_, index) => ({
      name: `s${index}`,
      edges: [{ destination_state_name: 'hub', description: 'x'.repeat(10_000) }],
    }));
    const text = await hover({
      states: [{ name: 'h$0ub', state_prompt: 'a'.repeat(100_000) }, ...callers],
    });
    expect(text).toContain('and 93 more');
    expect(text.length).toBeLessThan(2000);
  });

  test("keeps the file's text as text", async () => {
    const state = { name: '$0a`b', state_prompt: '# Hi\n![x](https://a.test/x.png) <b>' };
    const [title, prompt] = (await hover({ states: [state] }, MARKDOWN)).split('\n\n');
    expect(title).toMatch(/^\*\*State\*\* `` a`b `` ·/);
    expect(prompt).toBe('> \\# Hi  \n> !\\[x\\](https\\://a.test/x.png) \\<b\\>');
  });
});

describe('a variable', () => {
  test('shows where it is set, and a route that lacks it', async () => {
    expect(await hover(shortcutAgent({ booking: '{{mem$0ber_id}}' }))).toMatchInlineSnapshot(`
      "Variable member_id

      Set on some routes to this state. Not on welcome → booking.

      Set by
      - the edge verify → booking: The member_id.

      Sometimes set in: booking"
    `);
  });

  test('shows at its definition in which states it is set', async () => {
    expect(await hover(at('"to$0pic": {'))).toMatchInlineSnapshot(`
      "Variable topic

      Set by
      - the edge welcome → verify: The topic.
      - the edge welcome → booking (optional): The topic.

      Always set in: verify
      Optional in: booking"
    `);
  });

  test.each([
    [{ verify: '{{$0topic}}' }, 'Set on every route to this state, such as welcome → verify.'],
    [{ booking: '{{$0topic}}' }, 'but the model may leave it out'],
    [{ welcome: '{{$0topic}}' }, 'Not set on any route to this state.'],
    [{ booking: '{{$0slot_id}}' }, 'the tool book_slot in booking, from data.id of its result'],
    [{ welcome: '{{$0shop}}' }, 'the default "Spokes"'],
    [{ welcome: '{{$0nickname}}' }, 'Nothing in this file sets it'],
    [{ welcome: '{{$0campaign}}' }, 'one of the inputs'],
    [{ welcome: '{{$0current_time_Europe/Oslo}}' }, 'The date and time in Europe/Oslo.'],
    [{ welcome: '{{$0current_time_Oslo}}' }, 'Oslo is not a time zone'],
  ])('at %j says: %s', async (prompts, expected) => {
    expect(await hover(shortcutAgent(prompts), PLAIN_TEXT, ['campaign'])).toContain(expected);
  });

  test('masks a default that is a secret', async () => {
    const agent = { general_prompt: '', default_dynamic_variables: { api_$0key: 'k7Qp2m9XvB41' } };
    expect(await hover(agent)).toBe('Variable api_key\n\nSet by\n- the default "********"');
  });
});

describe('a tool', () => {
  test('shows what it does, takes and sets, with its key masked', async () => {
    expect(await hover(at('"book$0_slot"'))).toMatchInlineSnapshot(`
      "Tool book_slot · custom · in booking

      > Books a slot.

      Calls POST https://spokes.test/book?api_key=********

      Takes
      - day (string, required): The day.

      Sets: slot_id"
    `);
  });

  test("is the state's own where a mention could mean a namesake", async () => {
    const state = (name, prompt) => ({
      name,
      state_prompt: prompt,
      tools: [{ type: 'end_call', name: 'hang_up', description: `Of ${name}.` }],
    });
    const agent = { states: [state('a', ''), state('b', 'Call hang$0_up.')] };
    expect(await hover(agent)).toBe('Tool hang_up · end_call · in b\n\n> Of b.\n\nEnds the call.');
  });
});

test('describes a key inside a wrapper, and neither plain prose nor an unknown key', async () => {
  expect(await hover(at('"ed$0ges"', { retellLlmData: shortcutAgent() }))).toMatch(/^The ways out/);
  expect(await hover(at('Gre$0et.'))).toBeUndefined();
  expect(await hover({ general_prompt: '', con$0structor: 1 })).toBeUndefined();
});
