import { matchesIn } from '../../../syntax/matches';
import type { Mention, Passage } from './mention';

const WRITTEN =
  /(?:(?<=\\[nrt])|(?<![\p{L}\d\\]))[\p{L}\d][\p{L}\d._+'-]{0,63}(?:@|%40)(?:[\p{L}\d-]{1,63}\.){1,8}\p{L}{2,24}/gu;

/** A word, or letters that are spelt out. */
const PIECE = '(?:(?:[\\p{L}\\d][ -]){2,30}[\\p{L}\\d]|[\\p{L}\\d][\\p{L}\\d._-]{0,63})';
const NUMBER = '(?: (?:\\d{1,4}|zero|one|two|three|four|five|six|seven|eight|nine)){0,6}';
const NAME = `${PIECE}${NUMBER}(?: (?:dot|underscore|dash|hyphen) ${PIECE}${NUMBER}){0,4}`;
const ENDING = '(?:com|org|net|edu|gov|info|biz|io|ai|co|us|uk|ca|au|de|fr|es|it|nl|in|me)';
const DOMAIN = `(?:[\\p{L}\\d-]{1,63}(?: dot |\\.)){1,3}${ENDING}`;
const SPOKEN = new RegExp(
  `(?<![\\p{L}\\d._'’-])(?<name>${NAME}),? (?:at|@) ${DOMAIN}(?![\\p{L}\\d@])`,
  'giu',
);

/** "Find us at example dot com" names a web site. */
const NO_NAME =
  /^(?:us|me|you|him|her|them|it|is|are|be|look|online|site|website|page|portal|available|found|more|here|there|out|up|in|order|book|shop|form|details|information)$/i;

const SIGNS: Readonly<Record<string, string>> = {
  at: '@',
  dot: '.',
  underscore: '_',
  dash: '-',
  hyphen: '-',
};

/** E-mail addresses, written or as a transcript spells them. */
export function addressesIn({ text }: Passage): Mention[] {
  const spoken = matchesIn(text, SPOKEN).filter(({ groups }) => !NO_NAME.test(groups?.name ?? ''));
  return [...matchesIn(text, WRITTEN), ...spoken].map(({ 0: written, index }) => ({
    span: { start: index, end: index + written.length },
    value: written
      .toLowerCase()
      .replace(/,? (at|dot|underscore|dash|hyphen)(?= )/g, (_, word: string) => SIGNS[word] ?? '')
      .replace('%40', '@')
      // Spelt letters have dashes between them.
      .replace(/[ -]/g, ''),
  }));
}

/** An address at the domain that is reserved for examples, written as the one that it replaces. */
export function addressLike(written: string, name: string): string {
  const at = /@|%40/.exec(written)?.[0] ?? ' at ';
  return `${name}${at}example${/ dot \w+$/i.test(written) ? ' dot ' : '.'}com`;
}
