import { misspelledKeysIn } from '../../dialects/shape/misspelled-keys';
import { replaceString } from '../../edits/change';
import { quote } from '../../syntax/wording';
import { retellAgent } from '../example-parts';
import { fixBy } from '../fixes';
import type { StageRule } from '../rule';
import { nameSpan } from '../spans';

export const misspelledKey: StageRule = {
  id: 'misspelled-key',
  severity: 'warning',
  reason:
    'An unknown key has no effect, so its value is lost without a word. It is reported only when ' +
    "it is nearly a known key that the object lacks, or another format's word for that key.",
  bad: retellAgent({ name: 'welcome', state_promt: 'Greet the caller.' }),
  good: retellAgent({ name: 'welcome', state_prompt: 'Greet the caller.' }),

  checkStage: (context, stage) =>
    misspelledKeysIn(context.agent, stage).map(({ key, expected }) => ({
      span: nameSpan(key),
      message: `${context.agent.dialect.label} does not know the key ${quote(key.value)}, so it has no effect. Did you mean ${quote(expected)}?`,
      fixes: () => [fixBy(context, `Change to ${quote(expected)}`, replaceString(key, expected))],
    })),
};
