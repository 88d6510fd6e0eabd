import type { Marks } from './protocol';

/** The node that the chat or else the cursor has come to, if either has moved. */
export function nodeMovedTo(before: Marks, after: Marks): string | undefined {
  const ifNew = (old: string | undefined, id: string | undefined) => (id === old ? undefined : id);
  return (
    ifNew(before.route?.current, after.route?.current) ?? ifNew(before.cursor[0], after.cursor[0])
  );
}
