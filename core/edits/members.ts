import { propertySpan } from '../syntax/json-node';
import { lastIndexAtMost } from '../syntax/sorted-search';
import { emptySpanAt, type Span } from '../syntax/span';
import type { TextEdit } from '../syntax/text-edit';
import type { Container, Insertion, Removal } from './change';
import { gapBefore, hasLineEnd, indentAt, isContainer, memberSpan, type Layout } from './layout';
import { INLINE, printInside, printMember, slotOf, type Slot } from './print';

interface Member {
  readonly index: number;
  readonly span: Span;
  readonly isRemoved: boolean;
}

const COMMENT_OR_COMMA = /\/\/.*|\/\*[^]*?\*\/|,/g;

/** The changes to one container are worked out together, since each decides about commas. */
export function editMembers(
  layout: Layout,
  container: Container,
  changes: readonly (Insertion | Removal)[],
): TextEdit[] {
  const insertions = changes.filter((change) => change.kind === 'insert');
  const members = membersOf(container, changes);
  const kept = members.filter((member) => !member.isRemoved);
  const [firstKept] = kept;
  if (!firstKept) {
    return [refill(layout, container, members, insertions)];
  }
  return [
    ...insertions.map((insertion) => {
      const previous = kept[lastIndexAtMost(kept, insertion.index - 1, ({ index }) => index)];
      return insertBeside(layout, previous ?? firstKept, insertion);
    }),
    ...removals(layout.text, members),
  ];
}

function membersOf(container: Container, changes: readonly (Insertion | Removal)[]): Member[] {
  const removed = new Set(changes.map((change) => change.kind === 'remove' && change.member));
  const members = container.kind === 'array' ? container.items : container.properties;
  return members.map((member, index) => ({
    index,
    span: 'key' in member ? propertySpan(member) : member.span,
    isRemoved: removed.has(member),
  }));
}

/** A member takes the comma after it along. Those at the end take the one before. */
function removals(text: string, members: readonly Member[]): TextEdit[] {
  const lastKept = members.findLastIndex((member) => !member.isRemoved);
  return members
    .filter((member) => member.isRemoved)
    .map(({ index, span }) => {
      const gap =
        index < lastKept
          ? { start: span.end, end: members[index + 1]?.span.start ?? span.end }
          : { start: members[index - 1]?.span.end ?? span.start, end: span.start };
      return {
        span: { start: Math.min(span.start, gap.start), end: Math.max(span.end, gap.end) },
        text: commentsIn(text.slice(gap.start, gap.end)),
      };
    });
}

/** Writes the inside of a container in which no member stays. */
function refill(
  layout: Layout,
  container: Container,
  members: readonly Member[],
  insertions: readonly Insertion[],
): TextEdit {
  const span = { start: container.span.start + 1, end: container.span.end - 1 };
  const gapStarts = [span.start, ...members.map((member) => member.span.end)];
  const comments = gapStarts
    .map((start, index) => layout.text.slice(start, members[index]?.span.start ?? span.end))
    .map(commentsIn);
  const inside = printInside(layout, container.kind, insertions, slotOf(layout, container));
  return { span, text: comments.join('') + inside };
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
