import type { Change } from '../edits/change';
import { toEdits } from '../edits/to-edits';
import type { Fix, RuleContext } from './rule';

/** A fix with a blocked change has no edits, and is not offered. */
export function fixBy(
  { agent, text }: Pick<RuleContext, 'agent' | 'text'>,
  title: string,
  changes: readonly Change[],
): Fix {
  return { title, edits: toEdits(text, agent.node, changes) };
}
