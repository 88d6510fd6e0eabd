import type { AgentFile } from '../dialects/agent-file';
import type { State } from '../model/agent';
import { costOfState, mayExceed, type Cost } from '../tokens/cost';
import { counterIfLoaded } from '../tokens/load-counter';

/** In a longer file, finding out whether the tokenizer is needed takes as long as loading it. */
const MAX_LENGTH_TO_ESTIMATE = 200_000;

/** Tells one check which states cost too much, or notes that this has to wait for the tokenizer. */
export class TokenGauge {
  needsTokenizer = false;
  private readonly costs = new Map<State | undefined, Cost>();

  constructor(private readonly file: AgentFile) {}

  readonly costIfOver = (threshold: number, state: State | undefined): Cost | undefined => {
    const { agent, tree } = this.file;
    const count = counterIfLoaded();
    if (!agent) {
      return undefined;
    }
    if (!count) {
      this.needsTokenizer ||=
        tree.text.length > MAX_LENGTH_TO_ESTIMATE || mayExceed(threshold, agent, state);
      return undefined;
    }
    const cost = this.costs.get(state) ?? costOfState(agent, state, count);
    this.costs.set(state, cost);
    return cost.total > threshold ? cost : undefined;
  };
}
