import type { Agent } from '../../model/agent';
import type { Span } from '../../syntax/span';
import { costOfStage } from '../../tokens/cost';
import type { CountTokens } from '../../tokens/counter';
import { tokensOfPrompt } from './prompt-parts';

export interface TokenReport {
  readonly generalPrompt: number;
  /** The most that the model sees at once: in the largest state, or with the single prompt. */
  readonly total: number;
  readonly limit: number | null;
  readonly states: readonly {
    /** The stage's id. */
    readonly name: string;
    /** A node's name. */
    readonly label?: string;
    readonly prompt: number;
    readonly total: number;
  }[];
}

export interface LargestView {
  /** Its title. Absent for a single-prompt agent. */
  readonly state: string | undefined;
  readonly noun: string;
  readonly span: Span;
  readonly total: number;
  readonly limit: number | undefined;
}

export function tokenReport(agent: Agent, count: CountTokens): TokenReport {
  return {
    generalPrompt: count(agent.generalPrompt?.value ?? ''),
    total: largestView(agent, count).total,
    limit: agent.dialect.tokenLimit ?? null,
    states: agent.stages.map((stage) => {
      const cost = costOfStage(agent, stage, count);
      const label = agent.dialect.kind === 'flow' ? { label: stage.title } : undefined;
      return {
        name: stage.id,
        ...label,
        prompt: tokensOfPrompt(stage, cost, count),
        total: cost.total,
      };
    }),
  };
}

/** The most that the model sees at once, which is what counts against the platform's limit. */
export function largestView(agent: Agent, count: CountTokens): LargestView {
  const stages = agent.stages.length > 0 ? agent.stages : [undefined];
  const { stage, total } = stages
    .map((each) => ({ stage: each, total: costOfStage(agent, each, count).total }))
    .reduce((largest, each) => (each.total > largest.total ? each : largest));
  const name = stage?.label ?? stage?.key;
  return {
    state: name && stage?.title,
    noun: agent.dialect.stageNoun,
    span: (name ?? agent.generalPrompt ?? agent.node).span,
    total,
    limit: agent.dialect.tokenLimit,
  };
}
