import { knownToolTypes, typeStringOf } from '../../dialects/tool-faults';
import { replaceString } from '../../edits/change';
import { ownTools } from '../../model/stages';
import type { Tool } from '../../model/tool';
import { nearestName } from '../../syntax/nearest-name';
import { quote, quoteList } from '../../syntax/wording';
import { fixBy } from '../fixes';
import type { StageRule } from '../rule';
import { nameSpan } from '../spans';
import { agentWith, FIND_TABLE } from './example-parts';

/** What other platforms call a request to a URL. */
const WORDS_FOR_CUSTOM = /function|webhook|http|api/i;

export const unknownToolType: StageRule = {
  id: 'unknown-tool-type',
  severity: 'warning',
  reason:
    'The platform refuses a type that it does not know, but it may have added one since this ' +
    'release. What such a tool sets or ends is not checked.',
  bad: agentWith({ ...FIND_TABLE, type: 'function' }),
  good: agentWith(FIND_TABLE),

  checkStage(context, stage) {
    const { agent } = context;
    const types = knownToolTypes(agent.dialect);
    return ownTools(agent, stage).flatMap((tool) => {
      const type = typeStringOf(tool, agent.dialect);
      if (!type || types.includes(type.value)) {
        return [];
      }
      const meant = typeMeantBy(tool, types);
      const advice = meant
        ? `Did you mean ${quote(meant)}?`
        : `The types are ${quoteList(types, types.length)}.`;
      return {
        span: nameSpan(type),
        message: `${quote(type.value)} is no tool type that we know of in ${agent.dialect.label}. ${advice}`,
        fixes: () =>
          meant ? [fixBy(context, `Change to ${quote(meant)}`, replaceString(type, meant))] : [],
      };
    });
  },
};

/** By a slip in spelling, or by a word that only one type has: `extract_dv`, `transfer`. */
function typeMeantBy({ type = '' }: Tool, types: readonly string[]): string | undefined {
  const words = type.toLowerCase().split(/[^a-z]+/);
  const byFirstWord = types.find((each) => each.split('_')[0] === words[0]);
  const byAnyWord = types.filter((each) => each.split('_').some((word) => words.includes(word)));
  const byMeaning = WORDS_FOR_CUSTOM.test(type) ? 'custom' : undefined;
  return (
    nearestName(type, types) ??
    byFirstWord ??
    byMeaning ??
    (byAnyWord.length === 1 ? byAnyWord[0] : undefined)
  );
}
