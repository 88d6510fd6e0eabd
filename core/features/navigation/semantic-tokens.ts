import type { Agent, Stage } from '../../model/agent';
import { cachedPerStage } from '../../model/stage-cache';
import { graphBasisOf } from '../../symbols/bases';
import { mentionsIn, passagesIn } from '../../symbols/mentions/passages';
import type { SymbolKind } from '../../symbols/occurrences';
import { compareSpans, overlaps, shifted, type Span } from '../../syntax/span';

export interface SemanticToken {
  readonly kind: SymbolKind;
  readonly span: Span;
}

/** The mentions that surely name a symbol, in order: those that a rename rewrites unasked. */
export function semanticTokens(agent: Agent, within: Span = agent.node.span): SemanticToken[] {
  const inStages = agent.stages
    .filter(({ node }) => overlaps(node.span, within))
    .flatMap((stage) => movedBy(tokensOfStage(agent, stage), stage.node.span.start));
  return [...tokensIn(agent, undefined), ...inStages]
    .filter(({ span }) => overlaps(span, within))
    .sort((first, second) => compareSpans(first.span, second.span));
}

const tokensOfStage = cachedPerStage(graphBasisOf, (agent, stage) =>
  movedBy(tokensIn(agent, stage), -stage.node.span.start),
);

function tokensIn(agent: Agent, stage: Stage | undefined): SemanticToken[] {
  return passagesIn(agent, stage)
    .flatMap(mentionsIn)
    .filter(({ isDoubtful }) => !isDoubtful)
    .map(({ kind, span, extent }) => ({ kind, span: extent ?? span }));
}

function movedBy(tokens: readonly SemanticToken[], shift: number): SemanticToken[] {
  return tokens.map(({ kind, span }) => ({ kind, span: shifted(span, shift) }));
}
