import type { State, StageId } from '../model/agent';
import type { JsonObject } from '../syntax/json-node';

export type StageParts = Omit<State, 'node' | 'id'>;

/** A stage that is read when someone first looks inside it. After a keystroke, few are. */
export class LazyStage implements State {
  private parts: StageParts | undefined;

  constructor(
    readonly node: JsonObject,
    readonly id: StageId,
    private readonly read: (node: JsonObject) => StageParts,
  ) {}

  get name() {
    return this.whole().name;
  }

  get prompt() {
    return this.whole().prompt;
  }

  get tools() {
    return this.whole().tools;
  }

  get edges() {
    return this.whole().edges;
  }

  private whole(): StageParts {
    return (this.parts ??= this.read(this.node));
  }
}
