import type { AgentFile } from '../../dialects/agent-file';
import type { Inputs } from '../../symbols/variables/origins';
import type { Markup } from '../output/markup';
import { templateAt } from '../navigation/template-at';
import { openPlaceholderAt } from './open-placeholder';
import type { Occasion, Proposal } from './proposal';
import { completeProse, isProse } from './prose';
import { completeReferences } from './references';
import { completeFromSchema } from './schema';
import { completeEmptyFile } from './starters';
import { completeVariables } from './variables';

export interface CompletionOptions {
  readonly occasion: Occasion;
  readonly inputs: Inputs;
  readonly markup: Markup;
}

export interface Completion {
  /** The likeliest first. */
  readonly proposals: readonly Proposal[];
  /** Whether typing on changes the list by more than a filter would. */
  readonly isIncomplete: boolean;
}

/** A quote opens a key or a value, and a brace a variable. The others mark a name in prose. */
export const TRIGGER_CHARACTERS = ['"', '{', '`', '_'];

export async function complete(
  { tree, agent }: AgentFile,
  offset: number,
  { occasion, inputs, markup }: CompletionOptions,
): Promise<Completion> {
  if (!agent) {
    return { proposals: completeEmptyFile(tree, offset), isIncomplete: false };
  }

  const template = templateAt(agent, offset);
  const placeholder = template && openPlaceholderAt(template.string, offset);
  if (placeholder) {
    const proposals = completeVariables(agent, template, placeholder, inputs, markup);
    return { proposals, isIncomplete: true };
  }
  if (template && isProse(template)) {
    const proposals = completeProse(agent, template, offset, occasion, markup);
    return { proposals, isIncomplete: true };
  }

  // After `{`, Enter must start a new line, and not accept a key.
  if (occasion === 'typing' && tree.text[offset - 1] === '{') {
    return { proposals: [], isIncomplete: false };
  }
  const references = completeReferences(agent, tree.text, offset, markup);
  const proposals =
    references.length > 0 ? references : await completeFromSchema(tree, agent, offset, markup);
  return { proposals, isIncomplete: false };
}
