import { shorten } from '../../syntax/wording';

export interface Font {
  readonly size: number;
  readonly weight: number;
}

export const FONTS = {
  title: { size: 13, weight: 600 },
  body: { size: 11, weight: 400 },
  count: { size: 11, weight: 700 },
  tag: { size: 10, weight: 600 },
} satisfies Record<string, Font>;

/** The width of a line of text, in pixels. */
export type Measure = (text: string, font: Font) => number;

/** No line holds more characters, so no more are ever measured. */
const MAX_LINE_LENGTH = 80;

/** For when the reader's font is unknown. It errs on the wide side. */
export const estimateWidth: Measure = (text, { size, weight }) => {
  const ems = Array.from(text).reduce((sum, character) => sum + emsOf(character), 0);
  return ems * size * (weight > 400 ? 1.12 : 1);
};

/** As much of the text as fits in one line, ending in an ellipsis if that is not all. */
export function clip(text: string, width: number, font: Font, measure: Measure): string {
  let clipped = shorten(text, MAX_LINE_LENGTH);
  for (let length = clipped.length; length > 1; length--) {
    const excess = measure(clipped, font) - width;
    if (excess <= 0) {
      break;
    }
    // No character is much wider than it is high, so this skips no length that fits.
    length = Math.max(2, length - Math.floor(excess / (2 * font.size)));
    clipped = shorten(text, length - 1);
  }
  return clipped.replace(/ …$/, '…');
}

/** Body text in at most `maxLines` lines. It breaks at spaces, and inside a word only if it must. */
export function wrap(text: string, width: number, maxLines: number, measure: Measure): string[] {
  const lines: string[] = [];
  let rest = text;
  while (rest !== '') {
    const clipped = clip(rest, width, FONTS.body, measure);
    if (clipped === rest || lines.length === maxLines - 1) {
      return [...lines, clipped];
    }
    const fitting = clipped.length - 1;
    const lastSpace = rest.lastIndexOf(' ', fitting + 1);
    const end = lastSpace > 0 ? lastSpace : breakInName(rest, fitting, width, measure);
    lines.push(rest.slice(0, end));
    rest = rest.slice(end).trimStart();
  }
  return lines;
}

/** After an underscore if one fits, which it may in the room that `fitting` left for an ellipsis. */
function breakInName(name: string, fitting: number, width: number, measure: Measure): number {
  for (let end = fitting + 2; end > 1; end--) {
    if (name[end - 1] === '_' && measure(name.slice(0, end), FONTS.body) <= width) {
      return end;
    }
  }
  return Math.max(1, fitting);
}

function emsOf(character: string): number {
  if (/[ iljtfr.,:;'!|()I]/.test(character)) {
    return 0.34;
  }
  if (/[mwMW@%…\u2E80-\u{10FFFF}]/u.test(character)) {
    return 1;
  }
  return /\p{Lu}/u.test(character) ? 0.7 : 0.6;
}
