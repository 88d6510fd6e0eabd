import type { Change } from '../edits/change';
import { addStage } from '../edits/stages';
import { toEdits } from '../edits/to-edits';
import { whyInvalidName } from '../model/names';
import { quote } from '../syntax/wording';
import type { Fix, RuleContext } from './rule';

/** A fix with a blocked change has no edits, and is not offered. */
export function fixBy(
  { agent, text }: Pick<RuleContext, 'agent' | 'text'>,
  title: string,
  changes: readonly Change[],
): Fix {
  return { title, edits: toEdits(text, agent.node, changes) };
}

/** Nothing for a name that the platform would refuse. */
export function createStateFixes(context: RuleContext, name: string): Fix[] {
  return whyInvalidName(context.agent.dialect, 'state', name)
    ? []
    : [fixBy(context, `Create the state ${quote(name)}`, addStage(context.agent, name))];
}

export function asGuess(fix: Fix): Fix {
  return { ...fix, isGuess: true };
}
