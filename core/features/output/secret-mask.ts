import { MASK, maskSecrets, secretsIn } from '../../dialects/secrets';
import { mergedSpans, type Span } from '../../syntax/span';
import { escapeMarkdown } from '../../syntax/wording';
import { escapeXml } from './xml-text';

/** A password such as `postgres` is also a word, which would be masked in every sentence. */
const WORD = /^[A-Za-z][a-z]{0,13}$/;
const MIN_LENGTH = 8;
/** Less of a secret's beginning than this may well be the beginning of something else. */
const MIN_CUT_LENGTH = 5;
const CUT = '…';

/**
 * Masks a report. A variable can carry a secret far from the key that gives it away, so this
 * remembers those of the files that the report is about.
 */
export class SecretMask {
  /** Longest first, since one may hold another. */
  #spellings: readonly string[] = [];

  learn(fileText: string): void {
    const found = secretsIn(fileText)
      .map(({ span }) => fileText.slice(span.start, span.end))
      .filter((written) => written.length >= MIN_LENGTH && !WORD.test(written))
      .flatMap(spellingsOf);
    if (found.length > 0) {
      const all = new Set([...this.#spellings, ...found]);
      this.#spellings = [...all].sort((first, second) => second.length - first.length);
    }
  }

  apply(text: string): string {
    const masked = this.#spellings.reduce((rest, secret) => rest.replaceAll(secret, MASK), text);
    const pieces = masked.split(CUT);
    const last = pieces.pop() ?? '';
    return maskSecrets([...pieces.map((piece) => this.#maskEnd(piece)), last].join(CUT));
  }

  /** Where the whole secrets in a text are, in order and without overlaps. */
  spansIn(text: string): Span[] {
    const spans = secretsIn(text).map(({ span }) => span);
    for (const secret of this.#spellings) {
      for (let start = text.indexOf(secret); start >= 0; start = text.indexOf(secret, start + 1)) {
        spans.push({ start, end: start + secret.length });
      }
    }
    return mergedSpans(spans);
  }

  /**
   * A text that was shortened may end in the middle of a secret. Any word that begins like one is
   * masked, or whoever can put words into a report could try a secret out letter by letter.
   */
  #maskEnd(text: string): string {
    for (const secret of this.#spellings) {
      const start = text.lastIndexOf(secret.slice(0, MIN_CUT_LENGTH));
      const end = text.slice(start);
      if (start >= 0 && (secret.startsWith(end) || !/\s/.test(end))) {
        return text.slice(0, start) + MASK;
      }
    }
    return text;
  }
}

/** A message may quote a value as JSON, and then be written as a URL, Markdown or XML. */
function spellingsOf(written: string): string[] {
  const meant = decoded(written);
  return [written, meant, JSON.stringify(meant).slice(1, -1)]
    .flatMap((text) => [
      text,
      text.replace(/[ -~]+/g, encodeURIComponent),
      escapeMarkdown(text),
      escapeXml(text),
    ])
    .filter((spelling) => spelling.length >= MIN_LENGTH);
}

/** A broken file may hold an escape that is none. */
function decoded(written: string): string {
  try {
    return JSON.parse(`"${written}"`) as string;
  } catch {
    return written;
  }
}
