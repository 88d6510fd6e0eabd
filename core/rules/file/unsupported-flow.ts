import type { FileRule } from '../rule';

export const unsupportedFlow: FileRule = {
  id: 'unsupported-flow',
  severity: 'info',
  reason:
    'A conversation flow is made of nodes rather than states. Agent JSON does not check flows, ' +
    'and says so, since silence would look like a pass.',
  bad: { start_node_id: 'welcome', nodes: [] },
  good: { general_prompt: 'Take bookings.' },

  checkFile({ flow }) {
    const message =
      'This is a conversation flow, so it was not checked. Agent JSON checks single-prompt and multi-prompt agents.';
    return flow ? [{ span: flow, message }] : [];
  },
};
