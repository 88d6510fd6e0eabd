import { KEYS } from '../../dialects/keys';
import { isAbsentOrNull } from '../../syntax/json-node';
import { quote } from '../../syntax/wording';
import type { AgentRule } from '../rule';
import { statesKeySpan } from '../spans';

const STATES = { starting_state: 'welcome', states: [{ name: 'welcome' }] };

export const statesNeedMultiPrompt: AgentRule = {
  id: 'states-need-multi-prompt',
  severity: (dialect) => (dialect.multiPromptType ? 'error' : undefined),
  reason: 'Only an agent of the type `multi_prompt` may have states.',
  bad: { agent_type: 'llm', ...STATES },
  good: { agent_type: 'multi_prompt', ...STATES },

  check({ agent }) {
    const { agentType, dialect } = agent;
    if (agent.states.length === 0 || !dialect.multiPromptType) {
      return [];
    }
    const wayOut = `Set "${KEYS.agentType}" to ${quote(dialect.multiPromptType)}.`;
    if (isAbsentOrNull(agentType)) {
      const message = `${dialect.label} refuses states in an agent that has no type. ${wayOut}`;
      return [{ span: agentType?.span ?? statesKeySpan(agent), message }];
    }
    if (agentType?.kind === 'string' && agentType.value !== dialect.multiPromptType) {
      const message = `${dialect.label} refuses states in an agent of the type ${quote(agentType.value)}. ${wayOut}`;
      return [{ span: agentType.span, message }];
    }
    return [];
  },
};
