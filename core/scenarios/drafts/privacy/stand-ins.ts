import type { RunEvent } from '../../../runtime/log/events';
import { applyEdits, type TextEdit } from '../../../syntax/text-edit';
import { addressesIn, addressLike } from './addresses';
import { recordingLinksIn, tokensIn } from './credentials';
import type { Mention, Passage } from './mention';
import { passagesOf, rewritePassages } from './passages';
import { numberValuesIn, phoneStandIns } from './phone-stand-ins';

/** How many different ones of each kind were replaced. */
export type Replaced = Readonly<Record<'phones' | 'addresses' | 'recordings' | 'tokens', number>>;

/** Shorter than this, a token could be any word. */
const SHORTEST_TOKEN = 8;

/**
 * The log with stand-ins for what is private. One value has one stand-in in all its spellings, so
 * the call still adds up. What the `kept` texts hold stays as it is.
 */
export function withStandIns(
  events: readonly RunEvent[],
  kept: readonly string[] = [],
): { readonly events: RunEvent[]; readonly replaced: Replaced } {
  const passages = passagesOf(events, rewritePassages);
  const keptPassages = kept.map((text) => ({ text, label: '' }));
  const valuesOf = (find: (passage: Passage) => Mention[]): string[] => {
    const keptValues = new Set(keptPassages.flatMap(find).map(({ value }) => value));
    const values = new Set(passages.flatMap(find).map(({ value }) => value));
    return [...values].filter((value) => !keptValues.has(value));
  };
  const phones = phoneStandIns(passages, numberValuesIn(keptPassages));
  const addresses = valuesOf(addressesIn);
  const [recordings, tokens] = [valuesOf(recordingLinksIn), valuesOf(tokensIn)];
  const names = reservedNames(addresses);

  const rewrite = (passage: Passage): string => {
    const { text } = passage;
    const writtenAt = ({ span }: Mention): string => text.slice(span.start, span.end);
    const edits = [
      ...recordings.flatMap((link, index) =>
        occurrencesOf(link, text, `https://example.com/removed-${index + 1}`),
      ),
      ...tokens.flatMap((token, index) => occurrencesOf(token, text, `redacted-${index + 1}`)),
      ...addressesIn(passage).flatMap((found) => {
        const name = names.get(found.value);
        return name ? { span: found.span, text: addressLike(writtenAt(found), name) } : [];
      }),
      ...phones.editsIn(passage),
    ];
    return applyEdits(text, withoutOverlaps(edits));
  };
  return {
    events: rewritePassages(events, rewrite),
    replaced: {
      phones: phones.count,
      addresses: addresses.length,
      recordings: recordings.length,
      tokens: tokens.length,
    },
  };
}

function reservedNames(addresses: readonly string[]): Map<string, string | undefined> {
  const names = Array.from({ length: 2 * addresses.length }, (_, index) => `person${index + 1}`);
  const free = names.filter((name) => !addresses.includes(addressLike('@', name)));
  return new Map(addresses.map((address, index) => [address, free[index]]));
}

function occurrencesOf(value: string, text: string, standIn: string): TextEdit[] {
  const edits: TextEdit[] = [];
  const isFindable = value.length >= SHORTEST_TOKEN || value === text;
  let start = isFindable ? text.indexOf(value) : -1;
  for (; start >= 0; start = text.indexOf(value, start + value.length)) {
    edits.push({ span: { start, end: start + value.length }, text: standIn });
  }
  return edits;
}

/** A link may hold a token, and an address a number. The one that starts first, or is longer, wins. */
function withoutOverlaps(edits: readonly TextEdit[]): TextEdit[] {
  const inOrder = edits.toSorted(
    ({ span: one }, { span: other }) => one.start - other.start || other.end - one.end,
  );
  const kept: TextEdit[] = [];
  for (const edit of inOrder) {
    if (edit.span.start >= (kept.at(-1)?.span.end ?? 0)) {
      kept.push(edit);
    }
  }
  return kept;
}
