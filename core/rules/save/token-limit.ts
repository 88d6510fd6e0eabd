import { formatCount, quote } from '../../syntax/wording';
import type { AgentRule } from '../rule';
import { generalPromptKeySpan, stateSpan } from '../spans';

export const tokenLimit: AgentRule = {
  id: 'token-limit',
  severity: (dialect) => (dialect.tokenLimit ? 'error' : undefined),
  reason:
    'Retell refuses an agent whose general prompt, general tools and largest state add up to more ' +
    'than 32,768 tokens. It does not publish how it counts, so a total close to the limit may fall ' +
    'on either side. Its support can raise the limit.',
  bad: { general_prompt: 'We serve soup and bread. '.repeat(7000) },
  good: { general_prompt: 'Look dishes up with find_dish.' },

  check({ agent, costIfOver }) {
    const limit = agent.dialect.tokenLimit ?? Infinity;
    const overLimit = (total: number): string =>
      `about ${formatCount(total)} tokens, and ${agent.dialect.label} refuses more than ${formatCount(limit)}`;

    const general = costIfOver(limit, undefined);
    if (general) {
      const message = `The general prompt and tools come to ${overLimit(general.total)}. Shorten them, or move parts into states.`;
      return [{ span: generalPromptKeySpan(agent), message }];
    }
    return agent.states.flatMap((state) => {
      const cost = costIfOver(limit, state);
      const name = state.name ? quote(state.name.value) : 'this state';
      return cost
        ? {
            span: stateSpan(state),
            message: `With the general prompt and tools, ${name} comes to ${overLimit(cost.total)}. Shorten or split it.`,
          }
        : [];
    });
  },
};
