import type { AgentFile } from '../dialects/agent-file';
import type { State } from '../model/agent';
import { costOfState, mayExceed, type Cost } from '../tokens/cost';
import { counterIfLoaded } from '../tokens/load-counter';

/** In such a file, finding out whether the tokenizer is needed takes as long as loading it. */
export function isLong({ tree }: AgentFile): boolean {
  return tree.text.length > 200_000;
}

/** Tells one check which states cost too much, or notes that this has to wait for the tokenizer. */
export class TokenGauge {
  needsTokenizer = false;
  private readonly costs = new Map<State | undefined, Cost>();

  constructor(private readonly file: AgentFile) {}

  readonly costIfOver = (threshold: number, state: State | undefined): Cost | undefined => {
    const { agent } = this.file;
    const count = counterIfLoaded();
    if (!agent) {
      return undefined;
    }
    if (!count) {
      this.needsTokenizer ||= isLong(this.file) || mayExceed(threshold, agent, state);
      return undefined;
    }
    const cost = this.costs.get(state) ?? costOfState(agent, state, count);
    this.costs.set(state, cost);
    return cost.total > threshold ? cost : undefined;
  };
}
