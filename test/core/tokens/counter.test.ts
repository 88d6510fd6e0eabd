import fc from 'fast-check';
import { Tiktoken } from 'js-tiktoken/lite';
import ranks from 'js-tiktoken/ranks/o200k_base';
import { expect, test } from 'vitest';
import { readAgentFile } from '../../../core/dialects/agent-file';
import { boundBySize } from '../../../core/tokens/bounds';
import { costOfStage } from '../../../core/tokens/cost';
import { loadCounter, tokenizerIfLoaded } from '../../../core/tokens/load-counter';
import { textOf } from '../../support/marked';

const count = await loadCounter();
const oracle = new Tiktoken(ranks);

test("agrees with js-tiktoken's encoder", () => {
  const words = fc.array(
    fc.constantFrom(
      'the',
      ' Caller',
      "'s",
      '\n',
      '  ',
      '{{x}}',
      '1234',
      'ß',
      '予約',
      '🙂',
      'aaa',
      '<|endoftext|>',
    ),
  );
  const texts = fc.oneof(
    fc.string({ unit: 'grapheme' }),
    fc.string({ maxLength: 200 }),
    fc.lorem({ maxCount: 40 }),
    words.map((each) => each.join('')),
  );
  fc.assert(
    fc.property(texts, (text) => {
      // Here js-tiktoken itself differs from OpenAI's tokenizer.
      fc.pre(!/[\u0085\uFEFF]/.test(text));
      expect(count(text)).toBe(oracle.encode(text, [], []).length);
    }),
    { numRuns: 2000 },
  );
});

test('no bound is below the count', () => {
  const { bound } = tokenizerIfLoaded();
  const parts = [' the', ' don', ' A', ' Call', "'t", "'", 'é', '\u0301', '予', '🙂', '\uD800'];
  const part = fc.oneof(fc.constantFrom(...parts, ' ', '\n', '1', '@'), fc.stringMatching(/^\w$/));
  fc.assert(
    fc.property(fc.array(part, { maxLength: 5 }), (each) => {
      const text = each.join('');
      expect(bound(text)).toBeGreaterThanOrEqual(count(text));
      expect(boundBySize(text)).toBeGreaterThanOrEqual(bound(text));
    }),
    { numRuns: 10_000 },
  );
});

test('the bound takes a known word for one token, and any other byte for one', () => {
  expect(tokenizerIfLoaded().bound("Do ask the Manager, don't.")).toBe(2 + 3 + 8);
});

test('counts one very long word', () => {
  expect(count('a'.repeat(100_000))).toBe(12_500);
});

test("prices a tool as OpenAI's published example does", () => {
  const { agent } = readAgentFile(
    textOf({
      general_tools: [
        {
          type: 'custom',
          name: 'get_current_weather',
          description: 'Get the current weather in a given location',
          parameters: {
            type: 'object',
            properties: {
              location: {
                type: 'string',
                description: 'The city and state, e.g. San Francisco, CA',
              },
              unit: {
                type: 'string',
                description: 'The unit of temperature to return',
                enum: ['celsius', 'fahrenheit'],
              },
            },
          },
        },
      ],
    }),
  );
  // The API reported 101 tokens for this tool with 33 tokens of messages.
  expect(costOfStage(agent, undefined, count).total).toBe(101 - 33);
});
