import type { Stage, StageHead } from '../model/stage';

export type StageParts = Omit<Stage, keyof StageHead>;

/** A stage that is read when someone first looks inside it. After a keystroke, few are. */
export class LazyStage implements Stage {
  readonly node;
  readonly id;
  readonly title;
  readonly component;
  private parts: StageParts | undefined;

  constructor(
    head: StageHead,
    private readonly read: (head: StageHead) => StageParts,
  ) {
    this.node = head.node;
    this.id = head.id;
    this.title = head.title;
    this.component = head.component;
  }

  get key() {
    return this.whole().key;
  }

  get label() {
    return this.whole().label;
  }

  get type() {
    return this.whole().type;
  }

  get work() {
    return this.whole().work;
  }

  get prompt() {
    return this.whole().prompt;
  }

  get speech() {
    return this.whole().speech;
  }

  get tools() {
    return this.whole().tools;
  }

  get toolReferences() {
    return this.whole().toolReferences;
  }

  get exits() {
    return this.whole().exits;
  }

  get global() {
    return this.whole().global;
  }

  get examples() {
    return this.whole().examples;
  }

  get dialogues() {
    return this.whole().dialogues;
  }

  get model() {
    return this.whole().model;
  }

  get position() {
    return this.whole().position;
  }

  private whole(): StageParts {
    return (this.parts ??= this.read(this));
  }
}
