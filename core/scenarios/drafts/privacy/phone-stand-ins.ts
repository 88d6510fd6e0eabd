import { applyEdits, type TextEdit } from '../../../syntax/text-edit';
import type { Passage } from './mention';
import { passagesOf, rewriteJson } from './passages';
import { isSameLine, numbersIn, writeLike } from './phone-numbers';

export interface PhoneStandIns {
  /** How many different numbers there are. */
  readonly count: number;
  readonly editsIn: (passage: Passage) => TextEdit[];
}

/** Gives each phone number of one call a reserved one, which stands for it in all its spellings. */
export function phoneStandIns(
  passages: readonly Passage[],
  keptNumbers: readonly string[],
): PhoneStandIns {
  const phones = phonesIn(passages, keptNumbers);
  const numbers = reservedNumbers(phones);
  const editsIn = (passage: Passage): TextEdit[] =>
    numbersIn(passage).flatMap(({ span, value }) => {
      const digits = numbers[phones.findIndex((phone) => isSameLine(phone, value))];
      const written = passage.text.slice(span.start, span.end);
      return digits ? { span, text: writeLike(written, digits) } : [];
    });
  return { count: phones.length, editsIn };
}

/** Replaces the phone numbers in the JSON of a call, but for those that `keptJson` holds too. */
export function phoneReplacer(keptJson: string): (json: string) => string {
  const keptNumbers = numberValuesIn(passagesOf(keptJson, rewriteJson));
  return (json) => {
    const { editsIn } = phoneStandIns(passagesOf(json, rewriteJson), keptNumbers);
    return rewriteJson(json, (passage) => applyEdits(passage.text, editsIn(passage)));
  };
}

export function numberValuesIn(passages: readonly Passage[]): string[] {
  return passages.flatMap(numbersIn).map(({ value }) => value);
}

/** What a number is called in one place holds for all. */
function phonesIn(passages: readonly Passage[], keptNumbers: readonly string[]): string[] {
  const found = passages.flatMap(numbersIn);
  const others = new Set(
    found.filter(({ isPhone }) => isPhone === 'other').map(({ value }) => value),
  );
  const values = found
    .filter(
      ({ isPhone, value }) => isPhone === 'surely' || (isPhone === 'likely' && !others.has(value)),
    )
    .map(({ value }) => value);
  const phones: string[] = [];
  // The longest first, since one local number may be in two areas.
  for (const value of [...new Set(values)].sort((one, other) => other.length - one.length)) {
    if (![...keptNumbers, ...phones].some((known) => isSameLine(known, value))) {
      phones.push(value);
    }
  }
  return phones;
}

/** 555-0100 to 555-0199 are set aside for fiction in every North American area. */
function reservedNumbers(phones: readonly string[]): string[] {
  const numbers: string[] = [];
  for (let serial = 0; numbers.length < phones.length; serial++) {
    const local = `55501${String(serial % 100).padStart(2, '0')}`;
    const number = `${202 + Math.floor(serial / 100)}${local}`;
    if (serial >= 100 || !phones.some((phone) => phone.endsWith(local))) {
      numbers.push(number);
    }
  }
  return numbers;
}
