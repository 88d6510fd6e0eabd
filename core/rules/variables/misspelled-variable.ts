import { spanOfUse } from '../../symbols/variables/uses';
import { quote } from '../../syntax/wording';
import type { GraphRule } from '../rule';
import { consequenceAt } from './describe';
import { bookingAgent } from './example-parts';
import { rightSpelling } from './spelling';
import { otherUses, useGroups } from './use-groups';
import { changeNameTo } from './variable-fixes';

export const misspelledVariable: GraphRule = {
  id: 'misspelled-variable',
  severity: 'warning',
  reason:
    'Names must match exactly. This one differs from a known variable only in case, spaces or ' +
    'separators, so it is never filled. Names that differ by a letter may both be meant, and are ' +
    'not reported here.',
  bad: bookingAgent('Find a table for {{Guests}} people.'),
  good: bookingAgent('Find a table for {{guests}} people.'),

  checkGraph(context) {
    const { agent, config } = context;
    return useGroups(agent).flatMap(({ name, uses }) => {
      const right = rightSpelling(agent, name, config.inputs);
      if (right === undefined) {
        return [];
      }
      return {
        span: spanOfUse(uses[0]),
        message: `Nothing sets ${quote(name)}, so ${consequenceAt(uses[0])}. Did you mean ${quote(right)}? Names must match exactly.`,
        related: otherUses(uses),
        fixes: () => [changeNameTo(context, uses, right)],
      };
    });
  },
};
