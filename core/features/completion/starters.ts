import { STARTERS } from '../../edits/starters';
import type { JsonTree } from '../../syntax/json-tree';
import type { Proposal } from './proposal';

/** A whole agent of each kind, in a file that is empty but for the word being typed. */
export function completeEmptyFile({ text }: JsonTree, offset: number): Proposal[] {
  const typed = text.slice(0, offset).trimStart();
  if (!/^[a-z]*$/i.test(typed) || text.slice(offset).trim() !== '') {
    return [];
  }
  return STARTERS.map(({ title, summary, note, body }) => ({
    label: title,
    kind: 'snippet',
    documentation: `A small agent to start from, ${summary}.${note ? ` ${note}` : ''}`,
    edit: {
      span: { start: offset - typed.length, end: offset },
      text: JSON.stringify(body, null, 2),
    },
  }));
}
