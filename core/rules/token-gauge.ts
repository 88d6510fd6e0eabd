import type { Agent, Stage } from '../model/agent';
import { costOfStage, mostCostOf, type Cost } from '../tokens/cost';
import { counterIfLoaded } from '../tokens/load-counter';

/** Tells one check which stages cost too much, or notes that this has to wait for the tokenizer. */
export class TokenGauge {
  needsTokenizer = false;

  constructor(private readonly agent: Agent) {}

  readonly costIfOver = (threshold: number, stage: Stage | undefined): Cost | undefined => {
    const count = counterIfLoaded();
    if (mostCostOf(this.agent, stage, count) <= threshold) {
      return undefined;
    }
    if (!count) {
      this.needsTokenizer = true;
      return undefined;
    }
    const cost = costOfStage(this.agent, stage, count);
    return cost.total > threshold ? cost : undefined;
  };
}
