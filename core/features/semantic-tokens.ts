import type { Agent } from '../model/agent';
import { mentionsIn, passagesOf } from '../symbols/mentions/passages';
import type { SymbolKind } from '../symbols/occurrences';
import { compareSpans, overlaps, type Span } from '../syntax/span';

export interface SemanticToken {
  readonly kind: SymbolKind;
  readonly span: Span;
}

/** The mentions that surely name a symbol, in order: those that a rename rewrites unasked. */
export function semanticTokens(agent: Agent, within: Span = agent.node.span): SemanticToken[] {
  return passagesOf(agent)
    .filter(({ string }) => overlaps(string.span, within))
    .flatMap(mentionsIn)
    .filter(({ isDoubtful }) => !isDoubtful)
    .map(({ kind, span, extent }) => ({ kind, span: extent ?? span }))
    .filter(({ span }) => overlaps(span, within))
    .sort((first, second) => compareSpans(first.span, second.span));
}
