import { checkShape } from '../../dialects/shape/check-shape';
import type { StageRule } from '../rule';

export const invalidShape: StageRule = {
  id: 'invalid-shape',
  severity: 'error',
  reason:
    'A value has the wrong type, a required field is missing, or a `parameters` schema is ' +
    'malformed. Tools and nodes are checked by their type. Unknown keys, models and types pass.',
  bad: { general_tools: [{ type: 'custom', name: 'find_table' }] },
  good: {
    general_tools: [{ type: 'custom', name: 'find_table', url: 'https://example.com/tables' }],
  },

  checkStage: ({ agent }, stage) => checkShape(agent, stage),
};
