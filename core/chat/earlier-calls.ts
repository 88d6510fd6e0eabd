import { titleOf } from '../runtime/log/node-names';
import { runOf } from '../runtime/log/step';
import { counted, shorten } from '../syntax/wording';
import type { CallRecord } from './storage';

const MOST_KEPT = 5;
const MAX_LABEL_LENGTH = 80;

/** The list with one more at its front. A mere greeting must not push a real conversation out. */
export function withReplaced(
  earlier: readonly CallRecord[],
  call: CallRecord | undefined,
): readonly CallRecord[] {
  const hasContent = call?.events.some(
    (event) =>
      event.type === 'caller-said' || (event.type === 'model-replied' && event.calls.length > 0),
  );
  return call && hasContent ? [call, ...earlier].slice(0, MOST_KEPT) : earlier;
}

/** Enough to tell one conversation from another in a list. */
export function describeCall({
  events,
}: CallRecord): Record<'label' | 'description' | 'detail', string> {
  const { entries, turn, route, nodes } = runOf(events);
  const firstLine = entries.find((entry) => entry.kind === 'caller')?.text ?? 'The opening';
  return {
    label: labelFor(firstLine),
    description: counted(turn, 'turn'),
    detail: route.map((id) => titleOf(nodes, id)).join(' → '),
  };
}

export function labelFor(line: string): string {
  return shorten(line.replace(/\s+/g, ' '), MAX_LABEL_LENGTH);
}
