import { laysBare, MASK } from '../../dialects/secrets';
import type { Refusal } from '../../syntax/refusal';
import { encloses, overlaps, shifted, type Span } from '../../syntax/span';
import { applyEdits } from '../../syntax/text-edit';
import type { SecretMask } from '../output/secret-mask';

/** A prompt for someone who may edit it, and must not learn its secrets. */
export class MaskedPrompt {
  readonly text: string;
  /** Each secret's place in the prompt, and its mask's in `text`. */
  private readonly masks: readonly { readonly real: Span; readonly shown: Span }[];

  constructor(
    private readonly prompt: string,
    mask: SecretMask,
  ) {
    const spans = mask.spansIn(prompt);
    this.text = applyEdits(
      prompt,
      spans.map((span) => ({ span, text: MASK })),
    );
    let shift = 0;
    this.masks = spans.map((real) => {
      const shown = shifted({ start: 0, end: MASK.length }, real.start + shift);
      shift = shown.end - real.end;
      return { real, shown };
    });
  }

  /** The real prompt once `part` of `text` is replaced. A mask that is kept keeps its secret. */
  withPart(part: Span, replacement: string): string | Refusal {
    if (this.masks.some(({ shown }) => overlaps(shown, part) && !encloses(part, shown))) {
      return { reason: `${MASK} stands for a secret. Take all of it into the edit, or none.` };
    }
    const span = { start: this.toReal(part.start), end: this.toReal(part.end) };
    const text = this.restored(part, replacement);
    if (text === undefined) {
      return {
        reason: `${MASK} stands for a secret, and it is unclear which one the new text means. Edit only the text around each mask, or put a {{variable}} in its place.`,
      };
    }
    const prompt = applyEdits(this.prompt, [{ span, text }]);
    return laysBare(this.prompt, prompt)
      ? {
          reason: `A secret would stay in the prompt, and no longer be known as one. Keep the text next to ${MASK}, or put a {{variable}} in its place.`,
        }
      : prompt;
  }

  private toReal(index: number): number {
    const last = this.masks.findLast(({ shown }) => shown.end <= index);
    return last ? index - last.shown.end + last.real.end : index;
  }

  /** Several secrets are told apart only by their lines, which then have to stay as they are. */
  private restored(part: Span, replacement: string): string | undefined {
    if (this.masks.length === 0 || !replacement.includes(MASK)) {
      return replacement;
    }
    const old = this.text.slice(part.start, part.end);
    const secrets = this.masks
      .filter(({ shown }) => encloses(part, shown))
      .map(({ real }) => this.prompt.slice(real.start, real.end));
    const [secret, other] = new Set(secrets);
    const pieces = replacement.split(MASK);
    const areAllSecrets = old.split(MASK).length - 1 === secrets.length;
    if (secret && !other && areAllSecrets && pieces.length - 1 <= secrets.length) {
      return pieces.join(secret);
    }
    const real = this.prompt.slice(this.toReal(part.start), this.toReal(part.end));
    return restoredByLine(replacement, old, real);
  }
}

/** Lines that look alike are restored in order, which is sure only if all of them are kept. */
function restoredByLine(replacement: string, shown: string, real: string): string | undefined {
  const shownLines = shown.split('\n');
  const realLines = real.split('\n');
  const lines = replacement.split('\n');
  // A secret of several lines would put the two texts out of step.
  if (realLines.length !== shownLines.length) {
    return undefined;
  }
  const originals = new Map<string, string[]>();
  for (const line of new Set(lines.filter((each) => each.includes(MASK)))) {
    const found = realLines.filter((_, index) => shownLines[index] === line);
    if (found.length !== lines.filter((each) => each === line).length) {
      return undefined;
    }
    originals.set(line, found);
  }
  return lines.map((line) => originals.get(line)?.shift() ?? line).join('\n');
}
