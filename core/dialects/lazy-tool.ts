import type { Tool } from '../model/tool';
import { stringAt, type JsonObject } from '../syntax/json-node';
import { FLOW_KEYS } from './keys';
import { readTool, type ToolConventions } from './read-tool';

/** A tool that is read when someone first looks past its id. After a keystroke, few are. */
export class LazyTool implements Tool {
  readonly key;
  private parts: Tool | undefined;

  constructor(
    readonly node: JsonObject,
    private readonly conventions: ToolConventions,
  ) {
    this.key = stringAt(node, FLOW_KEYS.toolId);
  }

  get name() {
    return this.whole().name;
  }

  get type() {
    return this.whole().type;
  }

  get effect() {
    return this.whole().effect;
  }

  get description() {
    return this.whole().description;
  }

  get parameters() {
    return this.whole().parameters;
  }

  get responseVariables() {
    return this.whole().responseVariables;
  }

  get waitingLine() {
    return this.whole().waitingLine;
  }

  get speaksAfter() {
    return this.whole().speaksAfter;
  }

  get templates() {
    return this.whole().templates;
  }

  private whole(): Tool {
    return (this.parts ??= readTool(this.node, this.conventions));
  }
}
