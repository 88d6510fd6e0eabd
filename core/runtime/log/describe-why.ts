import { quoteList } from '../../syntax/wording';
import { titleOf, type NodeNames } from './node-names';
import type { Entry, MoveContent } from './run';
import type { TestedExit, Why } from './why';

const FIXED_CAUSES: Partial<Record<Why['cause'], string>> = {
  always: "By the always edge, after the caller's turn.",
  skip: 'By the skip edge, without waiting for the caller.',
  else: 'By the else edge.',
  success: 'By the edge for success.',
  failure: 'By the edge for failure.',
};

const VERBS = { back: 'Went back to', global: 'Jumped to', leave: 'Returned to' };

const OUTCOMES = {
  true: 'is true',
  false: 'is false',
  'not-chosen': 'was not chosen',
  unconnected: 'was skipped, since its edge leads nowhere',
};

export function verbOfMove({ via }: MoveContent): string {
  return via === 'back' || via === 'global' || via === 'leave' ? VERBS[via] : 'Moved to';
}

/** Why a flow moved. Nothing for an equation, whose test says it all. */
export function describeWhy({ why, via }: MoveContent): string | undefined {
  if (why?.cause === 'component') {
    return via === 'enter' ? 'The component starts here.' : 'The component has ended.';
  }
  if (why?.cause !== 'chosen') {
    return why && FIXED_CAUSES[why.cause];
  }
  const who = why.isWalked ? 'You' : 'The model';
  if (via === 'free') {
    return `${who} chose it, in flex mode.`;
  }
  return `${who} chose${via === 'global' ? ' the global condition' : ''}: ${why.condition ?? ''}`;
}

/** The exits that were tried before a move, or in vain. */
export function testsIn(entry: Entry): readonly TestedExit[] {
  if (entry.kind === 'move') {
    return entry.why?.tests ?? [];
  }
  return entry.kind === 'notice' && 'tests' in entry.notice ? entry.notice.tests : [];
}

function describeTest(test: TestedExit, nodes: NodeNames): string {
  const { to, condition, outcome, filled, unset } = test;
  const subject = filled === undefined && !unset ? `"${condition}"` : condition;
  const values = valuesIn(test);
  const way = to === undefined || outcome === 'true' ? '' : `Not to ${titleOf(nodes, to)}: `;
  return `${way}${subject} ${OUTCOMES[outcome]}${values === '' ? '' : ` (${values})`}`;
}

/** The filled formula, and the variables that have no value. */
export function valuesIn({ filled, unset = [] }: TestedExit): string {
  const lacking = `${quoteList(unset)} ${unset.length === 1 ? 'is' : 'are'} not set`;
  return [filled, unset.length > 0 && lacking].filter(Boolean).join('; ');
}

/** All that explains an entry, a line for each reason. */
export function reasonsFor(entry: Entry, nodes: NodeNames): string[] {
  const why = entry.kind === 'move' ? describeWhy(entry) : undefined;
  return [...testsIn(entry).map((test) => describeTest(test, nodes)), ...(why ? [why] : [])];
}
