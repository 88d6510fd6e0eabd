import { formatCount, quote } from '../../syntax/wording';
import type { AgentRule } from '../rule';
import { generalPromptKeySpan, stateSpan } from '../spans';

export const longPrompt: AgentRule = {
  id: 'long-prompt',
  severity: 'info',
  reason:
    'Retell bills a call extra once a turn holds more than 4,000 tokens, and the conversation so ' +
    'far counts too. `billingTokens` in the config moves this line, and sets one for Dialgem.',
  bad: { general_prompt: 'We serve soup and bread. '.repeat(800) },
  good: { general_prompt: 'We serve soup and bread.' },

  check({ agent, costIfOver, config }) {
    const line = config.billingTokens ?? agent.dialect.billingTokens;
    if (line === undefined) {
      return [];
    }
    // Past the platform's limit there is an error that says more.
    const limit = agent.dialect.tokenLimit ?? Infinity;
    const overLine = (total: number): string =>
      `about ${formatCount(total)} tokens, and turns above ${formatCount(line)} are billed extra`;

    const general = costIfOver(line, undefined);
    if (general) {
      const message = `The general prompt and tools come to ${overLine(general.total)}. Shorten them, or move parts into states.`;
      return general.total > limit ? [] : [{ span: generalPromptKeySpan(agent), message }];
    }
    return agent.states.flatMap((state) => {
      const cost = costIfOver(line, state);
      if (!cost || cost.total > limit) {
        return [];
      }
      const message = `In ${quote(state.name?.value ?? '')} the model sees ${overLine(cost.total)}. Shorten or split the state.`;
      return { span: stateSpan(state), message };
    });
  },
};
