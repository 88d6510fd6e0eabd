import { matchesIn } from '../../../syntax/matches';
import { DIGIT_WORDS, digitRowsIn, digitsOf } from './digit-rows';
import type { Mention, Passage } from './mention';

export interface NumberMention extends Mention {
  /** `likely` goes by its shape alone. `other` is called something else, such as an order. */
  readonly isPhone: 'surely' | 'likely' | 'unknown' | 'other';
}

type Cue = 'phone' | 'other' | undefined;

const PHONE_WORDS = [
  String.raw`phone\w*|tel|tel[eé](?:f|ph)on\w*|mobile?|cell\w*|handy|m[oó]vil|rufnummer|fax|sms|whatsapp`,
  '(?:my|your|user|agent|from|to|best|home|work|contact|callback|caller) number',
  String.raw`(?:call|text|reach|ring|contact)(?: \w+){0,2} (?:at|on)|(?:call|text|dial)\s*$`,
  '(?:caller id|caller|contact|callback|msisdn)$',
].join('|');
const OTHER_WORDS = [
  'order|invoice|account|reference|ref|confirmation|tracking|ticket|policy|member(?:ship)?',
  String.raw`serial|card|(?<!area )code|id|sku|zip|amount|price|total|balance|bestell\w*|pedido`,
  '(?:booking|case|claim|customer|patient) (?:number|no)',
  String.raw`(?:time|timestamp|date|\w+ed at|ms)$`,
].join('|');
const CUE = new RegExp(String.raw`\b(?:(?<phone>${PHONE_WORDS})|${OTHER_WORDS})(?!\p{L})`, 'giu');
const CUE_DISTANCE = 60;
/** As in `#1234` and `ORD-1234`. */
const CODE_PREFIX = /(?:#\s*|[A-Z]{2}-)$/;

const PLUS = /^(?:\+|plus )/i;
const NORTH_AMERICAN = /^1?[2-9]\d{9}$/;
const WITH_TRUNK_ZERO = /^0[1-9]\d{7,10}$|^00[1-9]\d{7,13}$/;
const GROUPED = /^(?:1\D{1,2})?\(?[2-9]\d\d\D{1,3}\d{3}\D{1,3}\d{4}$/;
const LOCAL = /^[2-9]\d\d-(?!\d000)\d{4}$/;
const FEWEST_DIGITS = 7;
/** E.164's fifteen, after `00`. */
const MOST_DIGITS = 17;

/** Every row of digits that is as long as a phone number. */
export function numbersIn({ text, label }: Passage): NumberMention[] {
  return digitRowsIn(text)
    .filter(({ value }) => value.length >= FEWEST_DIGITS && value.length <= MOST_DIGITS)
    .map(({ span, value }) => {
      const before = text.slice(Math.max(span.start - CUE_DISTANCE, 0), span.start);
      const written = text.slice(span.start, span.end);
      return { span, value, isPhone: judge(written, value, before, label) };
    });
}

/** Whether two rows of digits dial the same line, with or without its country and area. */
export function isSameLine(one: string, other: string): boolean {
  const [first = '', second = ''] = [one, other].map((digits) => digits.replace(/^0+/, ''));
  const isLongEnough = Math.min(first.length, second.length) >= FEWEST_DIGITS;
  return one === other || (isLongEnough && (first.endsWith(second) || second.endsWith(first)));
}

/** A North American number's ten digits, written as the number that they replace was. */
export function writeLike(written: string, standIn: string): string {
  const digits = digitsOf(written);
  const plus = PLUS.exec(written)?.[0] ?? '';
  const isInternational = plus !== '' || /^00|^1\d{10}$/.test(digits);
  const national = digits.length === FEWEST_DIGITS ? standIn.slice(-FEWEST_DIGITS) : standIn;
  const all = isInternational ? `1${standIn}` : national;
  if (/[a-z]/i.test(written.slice(plus.length))) {
    return plus + Array.from(all, (digit) => DIGIT_WORDS[Number(digit)]).join(' ');
  }
  const isLaidOutAlike =
    digits.length === all.length && (isInternational ? /^1/ : /^[1-9]/).test(digits);
  let index = 0;
  return isLaidOutAlike ? written.replace(/\d/g, () => all.charAt(index++)) : plus + all;
}

function judge(
  written: string,
  digits: string,
  before: string,
  label: string,
): NumberMention['isPhone'] {
  const cue = cueIn(before) ?? cueIn(label);
  if (PLUS.test(written) || /%2B$/i.test(before)) {
    return 'surely';
  }
  if (CODE_PREFIX.test(before) && cueIn(before) !== 'phone') {
    return 'other';
  }
  // "About my order, try 415-867-2671" gives a phone number all the same.
  if (cue === 'other' && (!GROUPED.test(written) || isNamedOther(before || label))) {
    return 'other';
  }
  if (cue === 'phone') {
    return 'surely';
  }
  const hasShape =
    LOCAL.test(written) || NORTH_AMERICAN.test(digits) || WITH_TRUNK_ZERO.test(digits);
  const isSpelt = digits.length >= 10 && written.split(/[\s-]+/).length >= FEWEST_DIGITS;
  return hasShape || isSpelt ? 'likely' : 'unknown';
}

/** Whether the text ends in what the number is, as in "my order number is". */
function isNamedOther(text: string): boolean {
  const words = wordsIn(text)
    .split(/\W+/)
    .filter((word) => !/^(number|no|is|was|)$/i.test(word));
  return cueIn(words.at(-1) ?? '') === 'other';
}

/** The last word of the last sentence that says what a number is. */
function cueIn(text: string): Cue {
  const sentence = text.split(/(?<=\p{L}{4}[.!?])\s+(?=\S)/u).at(-1) ?? '';
  const last = matchesIn(wordsIn(sentence), CUE).at(-1);
  return last && (last.groups?.phone ? 'phone' : 'other');
}

function wordsIn(text: string): string {
  return text.replace(/(?<=[a-z])(?=[A-Z])|_/g, ' ');
}
