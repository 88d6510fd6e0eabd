import type { JsonString } from '../syntax/json-string';
import type { Span } from '../syntax/span';
import type { Offer } from './offers';

/** What one part of the file tells the model, before variables are filled. */
export interface Section {
  readonly parts: readonly PromptPart[];
  readonly offers: readonly Offer[];
}

export interface PromptPart {
  /** `flex` is one of the nodes that flex mode makes into a single prompt. */
  readonly role: 'general' | 'heading' | 'state' | 'examples' | 'flex';
  readonly text: string;
  readonly source: Span;
}

export function promptPart(role: PromptPart['role'], prompt: JsonString | undefined): PromptPart[] {
  return prompt?.value ? [{ role, text: prompt.value, source: prompt.span }] : [];
}
