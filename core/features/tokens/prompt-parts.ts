import type { PromptPart } from '../../compose/model-view';
import type { Stage } from '../../model/agent';
import type { Dialect } from '../../model/dialect';
import type { Cost } from '../../tokens/cost';
import type { CountTokens } from '../../tokens/counter';
import { STAGE_WORDS } from '../output/stage-words';

export function partLabels(kind: Dialect['kind']): Record<PromptPart['role'], string> {
  const words = STAGE_WORDS[kind];
  return {
    general: words.GeneralPrompt,
    heading: `${words.Stage} heading`,
    state: `${words.Stage} prompt`,
    examples: 'Examples',
    flex: 'Nodes in flex mode',
  };
}

/** A node's text is no part of its own in flex mode, nor where it is only read out or sent. */
export function tokensOfPrompt({ prompt }: Stage, { prompts }: Cost, count: CountTokens): number {
  return prompts.state || count(prompt?.value ?? '');
}
