import { KEYS } from '../../dialects/keys';
import { isAbsentOrNull } from '../../syntax/json-node';
import { quote } from '../../syntax/wording';
import type { AgentRule } from '../rule';

export const noStates: AgentRule = {
  id: 'no-states',
  severity: (dialect) => (dialect.multiPromptType ? 'error' : undefined),
  reason: 'An agent of the type `multi_prompt` needs at least one state.',
  bad: { agent_type: 'multi_prompt', system_prompt: 'Take bookings.', states: [] },
  good: { agent_type: 'llm', system_prompt: 'Take bookings.' },

  check({ agent: { agentType, statesNode, dialect } }) {
    const isEmpty =
      statesNode?.kind === 'array' ? statesNode.items.length === 0 : isAbsentOrNull(statesNode);
    if (agentType?.kind !== 'string' || agentType.value !== dialect.multiPromptType || !isEmpty) {
      return [];
    }
    const message =
      `${dialect.label} refuses a ${quote(agentType.value)} agent without states. ` +
      `Add a state, or set "${KEYS.agentType}" to "llm".`;
    return [{ span: agentType.span, message }];
  },
};
