import { matchesIn } from '../../../syntax/matches';
import type { Mention } from './mention';

export const DIGIT_WORDS = 'zero one two three four five six seven eight nine'.split(' ');
const TEENS = 'ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen';
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');
const WORD_VALUES = new Map<string, string>([
  ...[...DIGIT_WORDS, ...TEENS.split(' ')].map((word, value) => [word, String(value)] as const),
  ...TENS.map((word, index) => [word, `${index + 2}0`] as const),
  ['oh', '0'],
  ['hundred', '00'],
  ['thousand', '000'],
]);
const REPEATS = new Map([
  ['double', 2],
  ['triple', 3],
]);

const WORD = `(?:${[...WORD_VALUES.keys()].join('|')})\\b`;
const COMPOUND = `(?:${TENS.join('|')})[ -](?:${DIGIT_WORDS.slice(1).join('|')})\\b`;
const GROUP = `(?:(?:double|triple) )?(?:\\d+|\\b${COMPOUND}|\\b${WORD})`;
const GROUPS = new RegExp(GROUP, 'gi');
const GAP = String.raw`[\p{Zs}\p{Pd}.,/()]{1,3}`;

/** Not the tail of a code such as `A123`, nor an amount. A text may still hold escapes. */
const START = String.raw`(?:(?<=\\[nrt]|%2B|%20)|(?<![\p{Script=Latin}\d_%]|\p{Sc} ?))`;
const END = String.raw`(?![\d_]|(?!x ?\d|ext)\p{Script=Latin})`;

/** Dates, times, prices and the like. They end a row, and are never part of one. */
const FIGURES = [
  /(?:19|20)\d\d[-./][01]?\d[-./][0-3]?\d/,
  /(?:19|20)\d\d(?:0[1-9]|1[0-2])[0-3]\d/,
  /[0-3]?\d[-./][0-3]?\d[-./](?:19|20)?\d\d/,
  /\d{1,2}:\d\d(?::\d\d)?/,
  /\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d+[.,]\d\d/,
  // An IP address, and a coordinate.
  /\d{1,3}(?:\.\d{1,3}){3}|\d{1,3}\.\d{5,}/,
];
const FIGURE = new RegExp(
  String.raw`(?<![\d+]|\d[-./])(?:${FIGURES.map(({ source }) => source).join('|')})(?![-./]?\d)`,
  'g',
);

/** Whole by its shape, whatever figures stand beside it: "Room 12, 415-867-2671, 24 hours a day". */
const WHOLE_ROW = new RegExp(
  String.raw`${START}(?<!\d[-.]|\+|(?:\+|\b0)[\d (]{1,6})` +
    String.raw`(?:(?:\+?1${GAP})?\(?[2-9]\d\d${GAP}\d{3}${GAP}\d{4}|\+?\d{10,})(?![-.]\d)${END}`,
  'gu',
);
/** A line may open with "Oh, four one five". */
const ROW = new RegExp(
  String.raw`${START}(?!oh,)(?:\+ ?|plus )?\(?${GROUP}(?:${GAP}${GROUP}){0,40}${END}`,
  'giu',
);

/** The rows of digits in a text, in figures or in English words. A row's value is its digits. */
export function digitRowsIn(text: string): Mention[] {
  const hide = (part: string): string => ';'.repeat(part.length);
  const plain = text.replace(FIGURE, hide);
  const rows = [...matchesIn(plain, WHOLE_ROW), ...matchesIn(plain.replace(WHOLE_ROW, hide), ROW)];
  return rows
    .sort((one, other) => one.index - other.index)
    .flatMap(({ 0: row, index }) => partsOf(row, index));
}

export function digitsOf(written: string): string {
  // "+44 (0)20" is dialled without the zero.
  const groups = matchesIn(written.replace(/(?<=\d ?)\(0\)/, ' ').toLowerCase(), GROUPS);
  return groups.map(([group]) => digitsOfGroup(group)).join('');
}

function digitsOfGroup(group: string): string {
  const words = group.split(/[ -]/);
  const times = REPEATS.get(words[0] ?? '');
  const [first = '', unit] = words
    .slice(times ? 1 : 0)
    .map((word) => WORD_VALUES.get(word) ?? word);
  return (unit === undefined ? first : first.charAt(0) + unit).repeat(times ?? 1);
}

/** A comma may part two numbers, or the groups of one. It ends a row that is long enough. */
function partsOf(row: string, index: number): Mention[] {
  const parts: Mention[] = [];
  // A bracket that does not close within the row is the sentence's.
  let start = /^\([^)]*$/.test(row) ? 1 : 0;
  const ends = [...matchesIn(row, /(?:[,.]| [/-]) /g), { 0: '', index: row.length }];
  for (const { 0: gap, index: end } of ends) {
    const written = row.slice(start, end);
    const value = digitsOf(written);
    const wholeLength = /^(\+|plus)/i.test(written) || /^[01]/.test(value) ? 11 : 10;
    if (value.length >= wholeLength || gap === '') {
      parts.push({ span: { start: index + start, end: index + end }, value });
      start = end + gap.length;
    }
  }
  return parts;
}
