import { isRetired, typeStringOf } from '../../dialects/tool-faults';
import { ownTools } from '../../model/stages';
import { quote } from '../../syntax/wording';
import type { StageRule } from '../rule';
import { nameSpan } from '../spans';
import { agentWith, FIND_TABLE } from './example-parts';

export const retiredTool: StageRule = {
  id: 'retired-tool',
  severity: ({ id }) => (id === 'retell' ? 'warning' : undefined),
  reason:
    'Retell has retired its own Cal.com tools, and a user reports that it has refused them since ' +
    '2026-09-30. Other platforms that use this format may still take them.',
  bad: agentWith({
    type: 'check_availability_cal',
    name: 'find_table',
    cal_api_key: '${CAL_KEY}',
    event_type_id: 7,
  }),
  good: agentWith(FIND_TABLE),

  checkStage: ({ agent }, stage) =>
    ownTools(agent, stage)
      .filter(isRetired)
      .flatMap((tool) => typeStringOf(tool, agent.dialect) ?? [])
      .map((type) => ({
        span: nameSpan(type),
        message: `Retell has retired ${quote(type.value)}, and refuses to save it. Connect Cal.com in the dashboard, and use a tool of the type "integration_app".`,
      })),
};
