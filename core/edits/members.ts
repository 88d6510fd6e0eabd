import { lastIndexAtMost } from '../syntax/sorted-search';
import { emptySpanAt, type Span } from '../syntax/span';
import type { TextEdit } from '../syntax/text-edit';
import type { Container, Insertion, Removal } from './change';
import { gapBefore, hasLineEnd, indentAt, isContainer, memberSpan, type Layout } from './layout';
import { INLINE, printInside, printMember, slotOf, type Slot } from './print';

interface Member {
  readonly index: number;
  readonly span: Span;
}

const COMMENT_OR_COMMA = /\/\/.*|\/\*[^]*?\*\/|,/g;

/** The changes to one container are worked out together, since each decides about commas. */
export function editMembers(
  layout: Layout,
  container: Container,
  changes: readonly (Insertion | Removal)[],
): TextEdit[] {
  const insertions = changes.filter((change) => change.kind === 'insert');
  const removed = new Set(changes.filter((change) => change.kind === 'remove').map(indexOfRemoved));
  const keptFrom = (index: number, step: 1 | -1): Member | undefined => {
    while (removed.has(index)) {
      index += step;
    }
    const span = memberSpan(container, index);
    return span && { index, span };
  };

  const firstKept = keptFrom(0, 1);
  const lastKept = keptFrom(membersOf(container).length - 1, -1);
  if (!firstKept || !lastKept) {
    return [refill(layout, container, insertions)];
  }
  return [
    ...insertions.map((insertion) =>
      insertBeside(layout, keptFrom(insertion.index - 1, -1) ?? firstKept, insertion),
    ),
    // A member takes the comma after it along. Those at the end take the one before.
    ...[...removed].flatMap((index) =>
      removeWithGap(layout.text, container, index, index < lastKept.index ? index + 1 : index),
    ),
  ];
}

function membersOf(container: Container): readonly Removal['member'][] {
  return container.kind === 'array' ? container.items : container.properties;
}

function indexOfRemoved({ container, member }: Removal): number {
  const startOf = (each: Removal['member']): number => ('key' in each ? each.key : each).span.start;
  return lastIndexAtMost(membersOf(container), startOf(member), startOf);
}

/** Removes the member at `index`, and the gap before the one at `gapIndex`. */
function removeWithGap(
  text: string,
  container: Container,
  index: number,
  gapIndex: number,
): TextEdit | [] {
  const member = memberSpan(container, index);
  if (!member) {
    return [];
  }
  const gap = gapBefore(text, container, gapIndex);
  const span =
    gapIndex > index
      ? { start: member.start, end: member.end + gap.length }
      : { start: member.start - gap.length, end: member.end };
  return { span, text: commentsIn(gap) };
}

/** Writes the inside of a container in which no member stays. */
function refill(layout: Layout, container: Container, insertions: readonly Insertion[]): TextEdit {
  const span = { start: container.span.start + 1, end: container.span.end - 1 };
  let comments = '';
  for (let index = 0; index <= membersOf(container).length; index++) {
    const start = memberSpan(container, index - 1)?.end ?? span.start;
    comments += commentsIn(
      layout.text.slice(start, memberSpan(container, index)?.start ?? span.end),
    );
  }
  const inside = printInside(layout, container.kind, insertions, slotOf(layout, container));
  return { span, text: comments + inside };
}

/** Comments are mistakes in these files, but they are the author's to remove. */
function commentsIn(gap: string): string {
  return gap.includes('/')
    ? gap.replace(COMMENT_OR_COMMA, (token) => (token === ',' ? '' : token))
    : '';
}

function insertBeside(layout: Layout, neighbor: Member, insertion: Insertion): TextEdit {
  const { container } = insertion;
  const separator = separatorNear(layout, container, neighbor);
  const printed = printMember(
    layout,
    insertion,
    slotBeside(layout, container, neighbor, separator),
  );
  return neighbor.index < insertion.index
    ? { span: emptySpanAt(neighbor.span.end), text: separator + printed }
    : { span: emptySpanAt(neighbor.span.start), text: printed + separator };
}

/** The comma and the space around it, copied from the neighbor where it has them. */
function separatorNear(layout: Layout, container: Container, neighbor: Member): string {
  const { text } = layout;
  const gap = gapBefore(text, container, Math.max(1, neighbor.index));
  if (gap.trim() === ',') {
    return gap;
  }
  const opening = text.slice(container.span.start, memberSpan(container, 0)?.start);
  return hasLineEnd(gap || opening)
    ? `,${layout.lineEnd}${indentAt(text, neighbor.span.start)}`
    : layout.comma;
}

/** A new item looks like the item next to it. A property spreads out if it gets its own line. */
function slotBeside(
  layout: Layout,
  container: Container,
  neighbor: Member,
  separator: string,
): Slot {
  if (layout.isOneLine) {
    return INLINE;
  }
  const { start, end } = neighbor.span;
  const item = container.kind === 'array' ? container.items[neighbor.index] : undefined;
  const isExample = item && isContainer(item) && memberSpan(item, 0);
  return {
    indent: indentAt(layout.text, start),
    isInline: !hasLineEnd(isExample ? layout.text.slice(start, end) : separator),
  };
}
