import { KEYS } from '../../dialects/keys';
import { numberedName } from '../../edits/new-names';
import { setAgentType, SINGLE_PROMPT_TYPE } from '../../edits/stages';
import { isAbsentOrNull } from '../../syntax/json-node';
import { quote } from '../../syntax/wording';
import { createStateFixes, fixBy } from '../fixes';
import type { GraphRule, Fix, RuleContext } from '../rule';

export const noStates: GraphRule = {
  id: 'no-states',
  severity: (dialect) => (dialect.multiPromptType ? 'error' : undefined),
  reason: 'An agent of the type `multi_prompt` needs at least one state.',
  bad: { agent_type: 'multi_prompt', system_prompt: 'Take bookings.', states: [] },
  good: { agent_type: 'llm', system_prompt: 'Take bookings.' },

  checkGraph(context) {
    const { agentType, stagesNode, dialect } = context.agent;
    const isEmpty =
      stagesNode?.kind === 'array' ? stagesNode.items.length === 0 : isAbsentOrNull(stagesNode);
    if (agentType?.kind !== 'string' || agentType.value !== dialect.multiPromptType || !isEmpty) {
      return [];
    }
    const message =
      `${dialect.label} refuses a ${quote(agentType.value)} agent without states. ` +
      `Add a state, or set "${KEYS.agentType}" to "${SINGLE_PROMPT_TYPE}".`;
    return [{ span: agentType.span, message, fixes: () => fixesFor(context) }];
  },
};

function fixesFor(context: RuleContext): Fix[] {
  const { agent } = context;
  const start = agent.start?.value ?? '';
  return [
    ...createStateFixes(context, start === '' ? numberedName(agent, 'state') : start),
    fixBy(
      context,
      `Set "${KEYS.agentType}" to "${SINGLE_PROMPT_TYPE}"`,
      setAgentType(agent, SINGLE_PROMPT_TYPE),
    ),
  ];
}
