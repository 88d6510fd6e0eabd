import type { Agent } from '../../model/agent';
import type { Span } from '../../syntax/span';
import { costOfState } from '../../tokens/cost';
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
    states: agent.states.map((state) => {
      const { prompts, total } = costOfState(agent, state, count);
      return { name: state.name?.value ?? '', prompt: prompts.state, total };
    }),
  };
}

/** The most that the model sees at once, which is what counts against the platform's limit. */
export function largestView(agent: Agent, count: CountTokens): LargestView {
  const states = agent.states.length > 0 ? agent.states : [undefined];
  return states
    .map((state) => ({
      state: state?.name?.value,
      span: (state?.name ?? agent.generalPrompt ?? agent.node).span,
      total: costOfState(agent, state, count).total,
      limit: agent.dialect.tokenLimit,
    }))
    .reduce((largest, each) => (each.total > largest.total ? each : largest));
}
