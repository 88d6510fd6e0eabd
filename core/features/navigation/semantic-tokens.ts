import type { Agent, Stage } from '../../model/agent';
import { cachedBesideStages, cachedPerStage } from '../../model/stage-cache';
import { templatesIn } from '../../model/templates';
import { nameBasisOf } from '../../symbols/bases';
import { mentionsIn, passagesIn } from '../../symbols/mentions/passages';
import type { AgentSymbol } from '../../symbols/symbol';
import { isBareOperand } from '../../symbols/variables/uses';
import { stageNamesInEquations } from '../../symbols/whole-names';
import { contentSpan } from '../../syntax/json-string';
import { compareSpans, overlaps, shifted, type Span } from '../../syntax/span';

export interface SemanticToken {
  readonly kind: AgentSymbol['kind'];
  readonly span: Span;
}

/** In order, the sure mentions, which a rename rewrites unasked, and the names in equations. */
export function semanticTokens(agent: Agent, within: Span = agent.node.span): SemanticToken[] {
  const inStages = agent.stages
    .filter(({ node }) => overlaps(node.span, within))
    .flatMap((stage) => movedBy(tokensOfStage(agent, stage), stage.node.span.start));
  return [...generalTokens(agent), ...inStages]
    .filter(({ span }) => overlaps(span, within))
    .sort((first, second) => compareSpans(first.span, second.span));
}

const generalTokens = cachedBesideStages(nameBasisOf, (agent) => tokensIn(agent, undefined));

const tokensOfStage = cachedPerStage(nameBasisOf, (agent, stage) =>
  movedBy([...tokensIn(agent, stage), ...operandTokens(agent, stage)], -stage.node.span.start),
);

function tokensIn(agent: Agent, stage: Stage | undefined): SemanticToken[] {
  return passagesIn(agent, stage)
    .flatMap(mentionsIn)
    .filter(({ isDoubtful }) => !isDoubtful)
    .map(({ kind, span, extent }) => ({ kind, span: extent ?? span }));
}

function operandTokens(agent: Agent, stage: Stage): SemanticToken[] {
  const variables = templatesIn(agent, stage)
    .filter(isBareOperand)
    .map(({ string }): SemanticToken => ({ kind: 'variable', span: contentSpan(string) }));
  return [...variables, ...stageNamesInEquations(agent, stage)];
}

function movedBy(tokens: readonly SemanticToken[], shift: number): SemanticToken[] {
  return tokens.map(({ kind, span }) => ({ kind, span: shifted(span, shift) }));
}
