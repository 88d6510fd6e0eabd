import { formatCount, quote } from '../../syntax/wording';
import type { StageRule } from '../rule';
import { generalPromptKeySpan, stageSpan } from '../spans';

export const tokenLimit: StageRule = {
  id: 'token-limit',
  severity: ({ tokenLimit: limit, kind }) => {
    if (!limit) {
      return undefined;
    }
    return kind === 'flow' ? 'warning' : 'error';
  },
  reason:
    'Retell refuses an agent whose general prompt, general tools and largest state add up to more ' +
    'than 32,768 tokens. It does not publish how it counts, so a total close to the limit may fall ' +
    'on either side. Its support can raise the limit. Whether it holds for a node is not known.',
  bad: { general_prompt: 'We serve soup and bread. '.repeat(7000) },
  good: { general_prompt: 'Look dishes up with find_dish.' },

  checkStage({ agent, costIfOver }, stage) {
    const limit = agent.dialect.tokenLimit ?? Infinity;
    const isGeneralAtFault = stage && costIfOver(limit, undefined);
    const cost = isGeneralAtFault ? undefined : costIfOver(limit, stage);
    if (!cost) {
      return [];
    }
    const overLimit = `about ${formatCount(cost.total)} tokens, and ${agent.dialect.label} refuses more than ${formatCount(limit)}`;
    if (!stage) {
      const message = `The general prompt and tools come to ${overLimit}. Shorten them, or move parts into ${agent.dialect.stageNoun}s.`;
      return [{ span: generalPromptKeySpan(agent), message }];
    }
    const name = stage.key ? quote(stage.title) : `this ${agent.dialect.stageNoun}`;
    const message = `With the general prompt and tools, ${name} comes to ${overLimit}. Shorten or split it.`;
    return [{ span: stageSpan(stage), message }];
  },
};
