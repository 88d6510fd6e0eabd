import { cachedByContent } from '../../syntax/cached';
import type { JsonString } from '../../syntax/json-string';
import { foldName } from '../../syntax/nearest-name';
import { lastIndexAtMost } from '../../syntax/sorted-search';
import type { Span } from '../../syntax/span';
import { withholdsOrders } from './sentence';
import { spansOf } from './words';

/** A Markdown heading, or a line that introduces a list. */
export interface Heading {
  readonly part: Span;
  /** Whether this heading or one above it makes what follows no order: "Never:", "## Examples". */
  readonly withholdsOrders: boolean;
}

interface OpenHeading extends Heading {
  /** Markdown's level, then lines in bold, then the lines that introduce lists, by their indent. */
  readonly depth: number;
}

interface Line {
  readonly start: number;
  readonly heading: Heading | undefined;
}

const BOLD_DEPTH = 7;
const LIST_DEPTH = 8;
const MAX_HEADING_LENGTH = 200;

const LINE = /[^\r\n]+/g;
const LIST_MARKER = /^(?:[-*•+–]|\d{1,3}[.)]|[a-z]\))\s/;
const TITLE = /^[#*\s\d.)[-]{0,12}([^:*\]\n]{1,64})(?:[:*\]]|$)/;

/** The nearest heading that governs the text at `index`. */
export function headingOver(string: JsonString, index: number): Heading | undefined {
  const lines = linesOf(string);
  return lines[lastIndexAtMost(lines, index, (line) => line.start)]?.heading;
}

/** Whether a part of the prompt has this title, so that "go to x" may stay within the prompt. */
export function hasSection(string: JsonString, name: string): boolean {
  return titlesOf(string).has(foldName(name));
}

const linesOf = cachedByContent(({ value: text }: JsonString): Line[] => {
  const open: OpenHeading[] = [];
  let previousEnd = 0;
  return spansOf(LINE, text).map((part) => {
    const line = text.slice(part.start, part.end);
    const followsGap = /\n\r?\n/.test(text.slice(previousEnd, part.start));
    previousEnd = part.end;

    const depth = depthOf(line);
    while (open.length > 0 && !governs(open.at(-1), line, depth, followsGap)) {
      open.pop();
    }
    const heading = open.at(-1);
    if (depth < LIST_DEPTH || /:\**$/.test(line.trimEnd().slice(-3))) {
      const words = line.slice(-MAX_HEADING_LENGTH);
      const withholds = heading?.withholdsOrders === true || withholdsOrders(words);
      open.push({ part, depth, withholdsOrders: withholds });
    }
    return { start: part.start, heading };
  });
});

const titlesOf = cachedByContent(({ value: text }: JsonString): Set<string> => {
  const titles = spansOf(LINE, text).flatMap(({ start, end }) => {
    const title = TITLE.exec(text.slice(start, end).trim())?.[1];
    return title ? [foldName(title)] : [];
  });
  return new Set(titles);
});

function depthOf(line: string): number {
  const content = line.trim();
  const level = /^#{1,6}(?!#)/.exec(content)?.[0].length;
  if (level) {
    return level;
  }
  if (/^(?:\*\*[^*]+\*\*:?|[A-Z][A-Z' ]{3,40})$/.test(content) && !content.includes(':')) {
    return BOLD_DEPTH;
  }
  const indent = line.length - line.trimStart().length;
  return LIST_DEPTH + 2 * indent + (LIST_MARKER.test(content) ? 1 : 0);
}

function governs(
  heading: OpenHeading | undefined,
  line: string,
  depth: number,
  followsGap: boolean,
): boolean {
  if (!heading || depth !== heading.depth) {
    return heading !== undefined && depth > heading.depth;
  }
  // Plain lines right under "Never:" are its list, though they have no markers.
  const content = line.trim();
  return (
    depth >= LIST_DEPTH &&
    !followsGap &&
    !LIST_MARKER.test(content) &&
    !/:\**$/.test(content.slice(-3))
  );
}
