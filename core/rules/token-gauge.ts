import type { Agent, Stage } from '../model/agent';
import { boundBySize } from '../tokens/bounds';
import { costOfStage, type Cost } from '../tokens/cost';
import { tokenizerIfLoaded } from '../tokens/load-counter';

/** Tells one check which stages cost too much, or notes that this has to wait for the tokenizer. */
export class TokenGauge {
  needsTokenizer = false;
  private readonly bounds = new Map<Stage | undefined, number>();

  constructor(private readonly agent: Agent) {}

  readonly costIfOver = (threshold: number, stage: Stage | undefined): Cost | undefined => {
    const tokenizer = tokenizerIfLoaded();
    const bound =
      this.bounds.get(stage) ??
      costOfStage(this.agent, stage, tokenizer?.bound ?? boundBySize).total;
    this.bounds.set(stage, bound);
    if (bound <= threshold) {
      return undefined;
    }
    if (!tokenizer) {
      this.needsTokenizer = true;
      return undefined;
    }
    const cost = costOfStage(this.agent, stage, tokenizer.count);
    return cost.total > threshold ? cost : undefined;
  };
}
