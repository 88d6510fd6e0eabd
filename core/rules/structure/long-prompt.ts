import { formatCount, quote } from '../../syntax/wording';
import type { StageRule } from '../rule';
import { generalPromptKeySpan, stageSpan } from '../spans';

export const longPrompt: StageRule = {
  id: 'long-prompt',
  severity: 'info',
  reason:
    'Retell bills a call extra once a turn holds more than 4,000 tokens, and the conversation so ' +
    'far counts too. `billingTokens` in the config moves this line, and sets one for Dialgem.',
  bad: { general_prompt: 'We serve soup and bread. '.repeat(800) },
  good: { general_prompt: 'We serve soup and bread.' },

  checkStage({ agent, costIfOver, config }, stage) {
    const line = config.billingTokens ?? agent.dialect.billingTokens;
    if (line === undefined || (stage && costIfOver(line, undefined))) {
      return [];
    }
    const cost = costIfOver(line, stage);
    // Past the platform's limit there is an error that says more.
    if (!cost || cost.total > (agent.dialect.tokenLimit ?? Infinity)) {
      return [];
    }
    const overLine = `about ${formatCount(cost.total)} tokens, and turns above ${formatCount(line)} are billed extra`;
    if (!stage) {
      const message = `The general prompt and tools come to ${overLine}. Shorten them, or move parts into ${agent.dialect.stageNoun}s.`;
      return [{ span: generalPromptKeySpan(agent), message }];
    }
    const message = `In ${quote(stage.title)} the model sees ${overLine}. Shorten or split the ${agent.dialect.stageNoun}.`;
    return [{ span: stageSpan(stage), message }];
  },
};
