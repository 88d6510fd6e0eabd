import type { FileRule } from '../rule';

export const unsupportedFlow: FileRule = {
  id: 'unsupported-flow',
  severity: 'info',
  reason:
    'The agent is a conversation flow, and the flow itself is not in the file. There is nothing ' +
    'to check, and silence would look like a pass.',
  bad: { agent_type: 'flow' },
  good: {
    agent_type: 'flow',
    flow_config: { start_node_id: 'goodbye', nodes: [{ id: 'goodbye', type: 'end' }] },
  },

  checkFile: ({ gap }) =>
    gap?.cause === 'flow-elsewhere' ? [{ span: gap.span, message: gap.reason }] : [],
};
