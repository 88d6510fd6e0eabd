import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { DEFAULT_CONFIG } from '../../../../core/config/config';
import { readAgentFile } from '../../../../core/dialects/agent-file';
import { hunksBetween } from '../../../../core/features/diff/word-diff';
import { markedText } from '../../../../core/features/review/passages';
import { reviewFiles } from '../../../../core/features/review/review-files';
import { textOf } from '../../../support/marked';
import { agentWith, END_CALL, state } from '../graph/graphs';

async function reviewOf(before, after) {
  const text = textOf(after);
  const result = await reviewFiles(
    readAgentFile(textOf(before)),
    readAgentFile(text),
    DEFAULT_CONFIG,
  );
  const targetOf = ({ id }) => result.links.find((link) => link.id === id).target;
  return {
    ...result,
    ...result.review,
    items: result.review?.changes.flatMap(({ items }) => items),
    selected: (part) => text.slice(targetOf(part).start, targetOf(part).end),
  };
}

const SIGNS = { removed: '-', added: '+' };
const drawn = (passage) =>
  passage
    .map((stretch) => {
      if (stretch.kind === 'edit') {
        return stretch.pieces.map(({ kind, text }) => `[${SIGNS[kind]}${text}]`).join('');
      }
      return stretch.kind === 'folded' ? `<${stretch.label}>` : stretch.text;
    })
    .join('');

const marksOf = ({ graph, marks }) => {
  const labelOf = (id) => graph.nodes.find((node) => node.id === id)?.label;
  const edgeOf = (id) => graph.edges.find((edge) => edge.id === id);
  return marks
    .map(({ id, mark }) => `${mark} ${labelOf(id) ?? `edge to ${labelOf(edgeOf(id).to)}`}`)
    .sort();
};

const saying = (name, prompt, ...destinations) => ({
  ...state(name),
  edges: destinations.map((to) => ({ destination_state_name: to, description: 'When asked.' })),
  state_prompt: prompt,
});
const agent = (...states) =>
  agentWith(states, { starting_state: states[0].name, general_tools: [END_CALL] });
const rules = (from, to) =>
  Array.from({ length: to - from }, (_, index) => `Rule ${from + index}.\n`).join('');

describe('texts', () => {
  test('a changed word stands among its neighbours, and the rest is folded', async () => {
    const prompt = (word) => ({ general_prompt: `${rules(0, 50)}Seat ${word}.\n${rules(50, 99)}` });
    const { items, selected } = await reviewOf(prompt('six'), prompt('eight'));
    expect(items.map(({ passages }) => passages.map(drawn))).toEqual([
      [
        `<96 unchanged words>${rules(48, 50)}Seat [-six][+eight].\n${rules(50, 52)}<94 unchanged words>`,
      ],
    ]);
    expect(selected(items[0])).toBe('eight');
  });

  test('a number that changed is marked whole', async () => {
    const at = (model_temperature) => ({ general_prompt: 'Hello.', model_temperature });
    const { items, selected } = await reviewOf(at(0.2), at(0.4));
    expect(items[0].passages.map(drawn)).toEqual(['[-0.2][+0.4]']);
    expect(selected(items[0])).toBe('0.4');
  });

  test('a passage holds both versions whole, and splits no character', () => {
    const words = fc.constantFrom(
      'a ',
      'Go on. ',
      '\n',
      '\r\n',
      '😀'.repeat(90),
      'word '.repeat(60),
    );
    const texts = fc.array(words, { maxLength: 20 }).map((each) => each.join(''));
    fc.assert(
      fc.property(texts, texts, (before, after) => {
        const { passage } = markedText(hunksBetween(before, after), String);
        const pieces = passage.flatMap((stretch) => stretch.pieces ?? stretch);
        const without = (kind) =>
          pieces.flatMap((piece) => (piece.kind === kind ? [] : piece.text)).join('');
        expect([without('added'), without('removed')]).toEqual([before, after]);
        expect(pieces.filter(({ text }) => !text.isWellFormed())).toEqual([]);
      }),
    );
  });

  test('a secret is masked, in a fold too, and links after it still land', async () => {
    const key = 'sk_live_4f9Qw81LmZx07TbV3kPd';
    const prompt = (word) => ({ general_prompt: `Use "${key}".\n${rules(0, 50)}Seat ${word}.` });
    const { review, items, selected } = await reviewOf(prompt('six'), prompt('eight'));
    expect(JSON.stringify(review)).not.toContain('4f9Qw');
    expect(selected(items[0])).toBe('eight');
  });

  test('a secret that only its key gives away is masked where a prompt repeats it', async () => {
    const using = (key) => ({
      general_prompt: `The code is ${key} today.`,
      default_dynamic_variables: { api_key: key },
    });
    const { review, items } = await reviewOf(using('Zq81.mPx7.Lw03'), using('Zq81.bN44.Lw03'));
    expect(JSON.stringify(review)).not.toMatch(/Zq81|mPx7|bN44/);
    expect(items[0].summary).toBe('General prompt (a secret changed)');
  });

  test('of states that share a name, the one that changed is shown', async () => {
    const twins = (word) => agent(saying('a', 'Greet.'), saying('a', `Seat ${word}.`));
    const { items } = await reviewOf(twins('six'), twins('eight'));
    expect(items[0].passages.map(drawn)).toEqual(['Seat [-six][+eight].']);
  });
});

describe('a change to the states', () => {
  const BOOK = 'Find a free table for the party, and read the booking back to the caller.';
  const before = agent(
    saying('greet', 'Say hello.', 'book', 'survey'),
    saying('book', BOOK),
    saying('survey', 'Ask how it went.'),
  );
  const after = agent(
    saying('greet', 'Say hello.', 'reserve', 'hours'),
    saying('reserve', `${BOOK} Smile.`),
    saying('hours', 'We open at noon on weekdays.', 'nowhere'),
  );

  test('each item leads to its place, or to what held it', async () => {
    const { items, selected, tokens } = await reviewOf(before, after);
    expect(items.map((item) => [item.summary, selected(item)])).toEqual([
      ['Edge to "survey" removed', 'greet'],
      ['Edge to "hours" added', 'hours'],
      ['Renamed from "book"', 'reserve'],
      ['Prompt', ' Smile.'],
      ['State added', 'hours'],
      ['Edge to "nowhere" added', 'nowhere'],
      ['State removed', ''],
    ]);
    expect(selected(tokens.find(({ cells }) => cells[0] === 'reserve'))).toBe('reserve');
  });

  test('a new finding leads to what it underlines', async () => {
    const { findings, selected } = await reviewOf(before, after);
    const error = findings[0].items.find(({ summary }) => summary.includes('nowhere'));
    expect([error.mark, error.finding.where]).toEqual(['added', 'hours']);
    expect(selected(error)).toContain('nowhere');
  });

  test('the graph has a renamed state once, and what was removed drawn back in', async () => {
    const { picture } = await reviewOf(before, after);
    expect(marksOf(picture)).toEqual([
      'added edge to hours',
      'added edge to nowhere',
      'added hours',
      'removed edge to survey',
      'removed survey',
      'renamed book → reserve',
    ]);
    expect(picture.graph.nodes.map(({ label }) => label)).not.toContain('book');
    expect(picture.graph.edges.map(({ condition }) => condition)).not.toContain('');
  });

  test('of a large graph, only what changed is drawn', async () => {
    const many = (word) =>
      agent(...Array.from({ length: 30 }, (_, at) => saying(`s${at}`, at === 7 ? word : 'Go.')));
    const { picture } = await reviewOf(many('Six.'), many('Eight.'));
    expect([marksOf(picture), picture.leftOut]).toEqual([['changed s7'], 29]);
  });
});

test("a wrapper's setting leads to its value, and a wrapper on one side is noted", async () => {
  const bare = { general_prompt: 'Hello.' };
  const exported = (voice) => ({ voice_id: voice, retellLlmData: bare });
  const { items, selected } = await reviewOf(exported('ann'), exported('bob'));
  expect(items.map(selected)).toEqual(['bob']);

  const { changes, notes } = await reviewOf(exported('ann'), bare);
  expect(changes).toEqual([]);
  expect(notes).toEqual([expect.stringContaining('not compared')]);
});

test('says which side cannot be compared, and why', async () => {
  const [sound, broken] = [{ general_prompt: 'Hello.' }, '{"general_prompt": "Hello." "model"}'];
  const reason = expect.stringContaining('syntax error on line 1');
  expect(await reviewOf(broken, sound)).toMatchObject({ side: 'before', reason });
  expect(await reviewOf(sound, broken)).toMatchObject({ side: 'after', reason });
});
