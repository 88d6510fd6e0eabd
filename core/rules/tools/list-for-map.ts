import { listsForMaps } from '../../dialects/tool-faults';
import { listAsMap } from '../../edits/tool-settings';
import { toolsWrittenIn } from '../../model/stages';
import { quote } from '../../syntax/wording';
import { fixBy } from '../fixes';
import type { StageRule } from '../rule';
import { agentWith, FIND_TABLE } from './example-parts';

export const listForMap: StageRule = {
  id: 'list-for-map',
  severity: ({ id }) => (id === 'retell' ? 'warning' : undefined),
  reason:
    'Retell takes `headers`, `query_params` and `response_variables` as objects. Some tools write ' +
    'an empty one as `[]`, and a user reports that the API refuses that.',
  bad: agentWith({ ...FIND_TABLE, headers: [] }),
  good: agentWith({ ...FIND_TABLE, headers: {} }),

  checkStage: (context, stage) =>
    toolsWrittenIn(context.agent, stage)
      .flatMap(listsForMaps)
      .map(({ key, list }) => ({
        span:
          list.items.length === 0
            ? list.span
            : { start: list.span.start, end: list.span.start + 1 },
        message: `${quote(key)} is a list, and ${context.agent.dialect.label} takes an object, so it may refuse the save. Write { … }.`,
        fixes: () => [
          fixBy(
            context,
            list.items.length === 0 ? 'Change to {}' : 'Change to an object',
            listAsMap(list),
          ),
        ],
      })),
};
