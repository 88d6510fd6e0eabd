import type { Change } from '../edits/change';
import { addStage } from '../edits/stages';
import { toEdits } from '../edits/to-edits';
import type { Stage } from '../model/agent';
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

/** Nothing for a name that the platform would refuse. A node goes beside the one that names it. */
export function createStateFixes(context: RuleContext, key: string, beside?: Stage): Fix[] {
  const { agent } = context;
  const { kind, stageNoun } = agent.dialect;
  return key === '' || (kind === 'states' && whyInvalidName(agent.dialect, 'state', key))
    ? []
    : [
        fixBy(
          context,
          `Create the ${stageNoun} ${quote(key)}`,
          addStage(agent, key, { key, beside }),
        ),
      ];
}

export function asGuess(fix: Fix): Fix {
  return { ...fix, isGuess: true };
}
