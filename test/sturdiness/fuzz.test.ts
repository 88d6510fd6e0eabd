import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyEdits } from '../../core/syntax/text-edit';
import { anyAgentText, REGULAR_LAYOUTS } from '../support/agents';
import { analyse, CURSOR_FEATURES, FILE_FEATURES } from './features';
import { sampleFiles, sampleFlow } from './samples';

const SEED = Number(process.env.FUZZ_SEED ?? 1);
const FILES = Number(process.env.FUZZ_FILES ?? 12);

const SCRAPS = [
  ...'{}[]",:\\`\n\r\t\0\uFEFF',
  ...['', '', '', '{{', '}}', 'null', '1', '\\u', '\\ud83d', '\uD83D', '🍜', '//', '/*', '"name":'],
];

/** What a slip of the hand does: it takes a few characters out, puts some in, or cuts the rest. */
const slip = fc.record({
  at: fc.nat(9999),
  length: fc.constantFrom(0, 0, 0, 1, 1, 2, 9, 40, Infinity),
  scrap: fc.constantFrom(...SCRAPS),
});

const sample = fc
  .constantFrom(...Object.values(REGULAR_LAYOUTS))
  .map((write) => write(sampleFiles().agent));

const mutatedText = fc
  .tuple(fc.oneof(sample, anyAgentText), fc.array(slip, { maxLength: 3 }))
  .map(([text, slips]) => slips.reduce(withSlip, text))
  .filter((text) => text.length < 2000);

function withSlip(text, { at, length, scrap }) {
  const start = Math.floor((at / 10_000) * text.length);
  return text.slice(0, start) + scrap + text.slice(start + length);
}

const mutatedFlow = fc
  .array(slip, { maxLength: 3 })
  .map((slips) => slips.reduce(withSlip, JSON.stringify(sampleFlow())));

const texts = [
  ...fc.sample(mutatedText, { seed: SEED, numRuns: FILES, unbiased: true }),
  ...fc.sample(mutatedFlow, { seed: SEED, numRuns: Math.ceil(FILES / 2), unbiased: true }),
];

test.each(texts.map((text, index) => [index, text]))(
  'in mutated file %i, no feature throws or points outside the file',
  async (_index, text) => {
    const analysed = await analyse(text);
    const faults = [];
    const run = async (name, feature, offset = undefined) => {
      try {
        checkPlaces(await feature(analysed, offset), text, new Set());
      } catch (error) {
        faults.push(`${name} at ${offset}: ${error.stack}`);
      }
    };
    for (const [name, feature] of Object.entries(FILE_FEATURES)) {
      await run(name, feature);
    }
    for (let offset = 0; offset <= text.length; offset++) {
      for (const [name, feature] of Object.entries(CURSOR_FEATURES)) {
        await run(name, feature, offset);
      }
    }
    expect(faults.slice(0, 3), JSON.stringify(text)).toEqual([]);
  },
);

/** Throws for any span or offset in a result that is not in the text, and for edits that overlap. */
function checkPlaces(result, text, seen) {
  if (typeof result !== 'object' || result === null || seen.has(result)) {
    return;
  }
  seen.add(result);
  const { offset, start = offset, end = offset, edits } = result;
  if (typeof start === 'number' && !(start >= 0 && start <= end && end <= text.length)) {
    throw new RangeError(`${start} to ${end} is not within ${text.length} characters.`);
  }
  if (edits) {
    applyEdits(text, edits);
  }
  for (const value of Object.values(result)) {
    checkPlaces(value, text, seen);
  }
}
