import type { Stage, StageId } from '../model/agent';
import type { JsonObject } from '../syntax/json-node';

export type StageParts = Omit<Stage, 'node' | 'id'>;

/** A stage that is read when someone first looks inside it. After a keystroke, few are. */
export class LazyStage implements Stage {
  private parts: StageParts | undefined;

  constructor(
    readonly node: JsonObject,
    readonly id: StageId,
    private readonly read: (node: JsonObject) => StageParts,
  ) {}

  get key() {
    return this.whole().key;
  }

  get label() {
    return this.whole().label;
  }

  get prompt() {
    return this.whole().prompt;
  }

  get tools() {
    return this.whole().tools;
  }

  get exits() {
    return this.whole().exits;
  }

  private whole(): StageParts {
    return (this.parts ??= this.read(this.node));
  }
}
