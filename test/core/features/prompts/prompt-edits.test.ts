import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readAgentFile } from '../../../../core/dialects/agent-file';
import { anchorOf, promptOf } from '../../../../core/features/prompts/anchor';
import { Draft } from '../../../../core/features/prompts/draft';
import { promptEdits } from '../../../../core/features/prompts/prompt-edits';
import { shownText } from '../../../../core/features/prompts/shown-prompt';
import { applyEdits } from '../../../../core/syntax/text-edit';
import { anyAgentText, valueOf } from '../../../support/agents';

const HEAD = '{"states": [{"name": "a", "state_prompt": "';
const TAIL = '"}], "general_prompt": "\\u0048i"}';

/** The state at `index`, or the agent as a whole if there is none. */
function ownerIn(text, index = 0) {
  const { agent } = readAgentFile(text);
  return { agent, stage: agent.stages[index] };
}

const opened = (text, index = 0) => shownText(promptOf(ownerIn(text, index))?.value ?? '');
const saved = (text, draft, index = 0) =>
  applyEdits(text, promptEdits(text, ownerIn(text, index), draft));

/** How a prompt is written after `edit` has been made in its tab. */
function rewritten(written, edit) {
  const text = HEAD + written + TAIL;
  return saved(text, edit(opened(text))).slice(HEAD.length, -TAIL.length);
}

const awkward = fc.constantFrom(
  ...'ab /"\\\t\n\r\0\u2028\uFEFFé🙂😀',
  '\r\n',
  '\uD83D',
  '\uDE42',
  '{{day}}',
);
const anyText = fc.string({
  unit: fc.oneof({ arbitrary: awkward, weight: 9 }, fc.string({ unit: 'binary', maxLength: 1 })),
  maxLength: 30,
  size: 'max',
});
const escapeUnit = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** A file in which each character of the prompt is written plainly or as an escape. */
const anyFile = fc.tuple(anyText, fc.infiniteStream(fc.boolean())).map(([value, escapes]) => {
  const write = (character) =>
    escapes.next().value
      ? character.split('').map(escapeUnit).join('')
      : JSON.stringify(character).slice(1, -1);
  return HEAD + [...value].map(write).join('') + TAIL;
});

const anySplices = fc.array(
  fc.tuple(fc.nat(30), fc.nat(3), fc.oneof(fc.constant(''), awkward, anyText)),
  { maxLength: 4 },
);
const spliced = (text, splices) =>
  splices.reduce((result, splice) => [...result].toSpliced(...splice).join(''), text);

describe('for any prompt', () => {
  const often = { numRuns: 1000 };

  test('opening and saving changes no byte', () => {
    fc.assert(
      fc.property(anyFile, (text) => {
        const throughEditor = new TextDecoder().decode(Buffer.from(opened(text)));
        expect(saved(text, throughEditor)).toBe(text);
        expect(saved(text, throughEditor.replaceAll('\n', '\r\n'))).toBe(text);
      }),
      often,
    );
  });

  test('any edit round-trips, and changes nothing outside the string', () => {
    fc.assert(
      fc.property(anyFile, anySplices, (text, splices) => {
        const draft = spliced(opened(text), splices);
        const after = saved(text, draft);
        expect(shownText(JSON.parse(after).states[0].state_prompt)).toBe(shownText(draft));
        expect([after.slice(0, HEAD.length), after.slice(-TAIL.length)]).toEqual([HEAD, TAIL]);
      }),
      often,
    );
  });

  test('edits at both ends leave all between them as it is written', () => {
    fc.assert(
      fc.property(anyFile, (text) => {
        const middle = text.slice(HEAD.length, -TAIL.length);
        const after = rewritten(`Ω ${middle} Ω`, (shown) => `Ψ${shown.slice(1, -1)}Ψ`);
        expect(after).toBe(`Ψ ${middle} Ψ`);
      }),
      often,
    );
  });

  test('a draft maps each place in the tab to the file and back', () => {
    fc.assert(
      fc.property(anyFile, anySplices, (text, splices) => {
        const shown = shownText(spliced(opened(text), splices));
        const draft = Draft.of(readAgentFile(text), anchorOf(ownerIn(text)), shown);
        expect(shownText(draft.prompt.value)).toBe(shown);
        for (let index = 0; index <= shown.length; index++) {
          expect(draft.shownIndexOf(draft.offsetOfShown(index))).toBe(index);
        }
        expect(draft.originalOffsetOf(draft.file.tree.text.length - 1)).toBe(text.length - 1);
      }),
    );
  });
});

test('in any agent and layout, saving sets that prompt and no other value', () => {
  fc.assert(
    fc.property(anyAgentText, fc.nat(4), anyText.map(shownText), (text, index, draft) => {
      fc.pre(draft !== '');
      const { agent, stage } = ownerIn(text, index);
      const expected = valueOf(text);
      const body = expected.retellLlmData ?? expected;
      if (stage) {
        body.states[index].state_prompt = draft;
      } else {
        body[agent.dialect.keys.generalPrompt] = draft;
      }
      expect(valueOf(saved(text, draft, index))).toEqual(expected);
    }),
  );
});

test.each([
  ['a\\r\\nb', 'a\nnew\nb', 'a\\r\\nnew\\r\\nb'],
  ['a\\r\\nb\\nc', 'a\nb\nc\nd', 'a\\r\\nb\\nc\\nd'],
  ['a\\rb', 'a\n\nb', 'a\\r\\r\\nb'],
  ['\\ufeffa', 'ba', '\\ufeffba'],
  ['\\ud83d a', '\uFFFD b', '\\ud83d b'],
  ['\\ud83dx\\ude42', '\uFFFD\uFFFD', '\uFFFD\\ude42'],
  ['\\u0000a', '␀b', '\\u0000b'],
  ['\\ud83d\\ude42', '😀', '😀'],
  ['a', 'a\u2028"', 'a\\u2028\\"'],
])('%s, edited to %j, is written %s', (written, draft, expected) => {
  expect(rewritten(written, () => draft)).toBe(expected);
});

test('keeps escapes through a replacement on each of many lines, and in one long word', () => {
  const lines = 'caf\\u00e9 old\\n'.repeat(600);
  expect(rewritten(lines, (shown) => shown.replaceAll('old', 'new'))).toBe(
    lines.replaceAll('old', 'new'),
  );
  const word = `${'a'.repeat(50_000)}\\u0061${'a'.repeat(50_000)}`;
  expect(rewritten(word, (shown) => `b${shown}c`)).toBe(`b${word}c`);
});

test('a long prompt can be replaced by an unrelated one', () => {
  const draft = 'b\n'.repeat(50_000);
  expect(rewritten('a\\n'.repeat(50_000), () => draft)).toBe(JSON.stringify(draft).slice(1, -1));
});

test.each([
  ['{"name": "a", "edges": []}', '{"name": "a", "state_prompt": "Hi", "edges": []}'],
  ['{"name": "a", "state_prompt": null}', '{"name": "a", "state_prompt": "Hi"}'],
])('%s gets a prompt only once there is text', (before, after) => {
  const text = `{"states": [${before}]}`;
  expect(saved(text, '')).toBe(text);
  expect(saved(text, 'Hi')).toBe(`{"states": [${after}]}`);
});

test('a prompt of the wrong type is not overwritten', () => {
  const text = '{"states": [{"name": "a", "state_prompt": ["Hi"]}]}';
  expect(promptEdits(text, ownerIn(text), 'Hello').reason).toContain('"state_prompt"');
});
