import { KEYS } from '../../dialects/keys';
import { setAgentType } from '../../edits/stages';
import { isAbsentOrNull } from '../../syntax/json-node';
import { quote } from '../../syntax/wording';
import { fixBy } from '../fixes';
import type { GraphRule, Fix } from '../rule';
import { stagesKeySpan } from '../spans';

const STATES = { starting_state: 'welcome', states: [{ name: 'welcome' }] };

export const statesNeedMultiPrompt: GraphRule = {
  id: 'states-need-multi-prompt',
  severity: (dialect) => (dialect.multiPromptType ? 'error' : undefined),
  reason: 'Only an agent of the type `multi_prompt` may have states.',
  bad: { agent_type: 'llm', ...STATES },
  good: { agent_type: 'multi_prompt', ...STATES },

  checkGraph(context) {
    const { agent } = context;
    const { agentType, dialect } = agent;
    const type = dialect.multiPromptType;
    if (agent.stages.length === 0 || !type) {
      return [];
    }
    const wayOut = `Set "${KEYS.agentType}" to ${quote(type)}`;
    const fixes = (): Fix[] => [
      {
        ...fixBy(context, wayOut, setAgentType(agent, type)),
        isAutomatic: isAbsentOrNull(agentType),
      },
    ];
    if (isAbsentOrNull(agentType)) {
      const message = `${dialect.label} refuses states in an agent that has no type. ${wayOut}.`;
      return [{ span: agentType?.span ?? stagesKeySpan(agent), message, fixes }];
    }
    if (agentType?.kind === 'string' && agentType.value !== type) {
      const message = `${dialect.label} refuses states in an agent of the type ${quote(agentType.value)}. ${wayOut}.`;
      return [{ span: agentType.span, message, fixes }];
    }
    return [];
  },
};
