import type { Agent } from '../../model/agent';
import type { Span } from '../../syntax/span';
import { costOfStage } from '../../tokens/cost';
import type { CountTokens } from '../../tokens/counter';

export interface TokenReport {
  readonly generalPrompt: number;
  /** The most that the model sees at once: in the largest state, or with the single prompt. */
  readonly total: number;
  readonly limit: number | null;
  readonly states: readonly {
    readonly name: string;
    readonly prompt: number;
    readonly total: number;
  }[];
}

export interface LargestView {
  /** Absent for a single-prompt agent. */
  readonly state: string | undefined;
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
      const { prompts, total } = costOfStage(agent, stage, count);
      return { name: stage.id, prompt: prompts.state, total };
    }),
  };
}

/** The most that the model sees at once, which is what counts against the platform's limit. */
export function largestView(agent: Agent, count: CountTokens): LargestView {
  const stages = agent.stages.length > 0 ? agent.stages : [undefined];
  return stages
    .map((stage) => ({
      state: stage?.label?.value,
      span: (stage?.label ?? agent.generalPrompt ?? agent.node).span,
      total: costOfStage(agent, stage, count).total,
      limit: agent.dialect.tokenLimit,
    }))
    .reduce((largest, each) => (each.total > largest.total ? each : largest));
}
