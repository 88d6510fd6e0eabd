import { groupedBy } from '../syntax/grouped';
import type { JsonNode } from '../syntax/json-node';
import { compareSpans } from '../syntax/span';
import type { TextEdit } from '../syntax/text-edit';
import type { Change, Insertion, Removal } from './change';
import { layoutOf, type Layout } from './layout';
import { editMembers } from './members';
import { printValue, slotOf } from './print';

const layouts = new WeakMap<JsonNode, Layout>();

/**
 * The edits that make the changes, laid out like the text under `root`, in the file's order.
 * There are none if one of the changes is blocked. No change may lie inside what another removes.
 */
export function toEdits(text: string, root: JsonNode, changes: readonly Change[]): TextEdit[] {
  const layout = layouts.get(root) ?? layoutOf(text, root);
  layouts.set(root, layout);

  const edits: TextEdit[] = [];
  const ofMembers: (Insertion | Removal)[] = [];
  for (const change of changes) {
    switch (change.kind) {
      case 'blocked':
        return [];
      case 'text':
        edits.push({ span: change.span, text: change.text });
        break;
      case 'replace': {
        const printed = printValue(layout, change.value, slotOf(layout, change.node));
        edits.push({ span: change.node.span, text: printed });
        break;
      }
      default:
        ofMembers.push(change);
    }
  }
  const byContainer = groupedBy(ofMembers, ({ container }) => container);
  const memberEdits = [...byContainer].flatMap(([container, group]) =>
    editMembers(layout, container, group),
  );
  return joinAdjacent([...edits, ...memberEdits]);
}

/** Editors disagree on the order of edits that meet at one offset. */
function joinAdjacent(edits: readonly TextEdit[]): TextEdit[] {
  const joined: TextEdit[] = [];
  for (const edit of edits.toSorted((first, second) => compareSpans(first.span, second.span))) {
    const previous = joined.at(-1);
    if (previous?.span.end === edit.span.start) {
      const span = { start: previous.span.start, end: edit.span.end };
      joined[joined.length - 1] = { span, text: previous.text + edit.text };
    } else {
      joined.push(edit);
    }
  }
  return joined;
}
