import type { Agent, State } from '../model/agent';
import { costOfState, mostCostOf, type Cost } from '../tokens/cost';
import { counterIfLoaded } from '../tokens/load-counter';

/** Tells one check which stages cost too much, or notes that this has to wait for the tokenizer. */
export class TokenGauge {
  needsTokenizer = false;

  constructor(private readonly agent: Agent) {}

  readonly costIfOver = (threshold: number, state: State | undefined): Cost | undefined => {
    const count = counterIfLoaded();
    if (mostCostOf(this.agent, state, count) <= threshold) {
      return undefined;
    }
    if (!count) {
      this.needsTokenizer = true;
      return undefined;
    }
    const cost = costOfState(this.agent, state, count);
    return cost.total > threshold ? cost : undefined;
  };
}
