import { FLOW_KEYS, KEYS } from '../../dialects/keys';
import { isRetired } from '../../dialects/tool-faults';
import type { Tool } from '../../model/tool';
import { writeJson } from '../../syntax/exact-json';
import { propertiesOf, propertyOf, type JsonRecord } from '../../syntax/json-node';
import { quote } from '../../syntax/wording';
import type { Carrier } from './carrier';
import { distinctIds } from './distinct-ids';

/** The flow's own list of tools, in which equal ones stand once. */
export class FlowTools {
  readonly definitions: JsonRecord[] = [];
  readonly #ids = new Map<Tool, string>();
  readonly #idsByContent = new Map<string, string>();
  readonly #freeId = distinctIds();

  constructor(private readonly carrier: Carrier) {}

  /** The keys by which a subagent gets these tools. */
  keysFor(tools: readonly Tool[]): JsonRecord {
    const ids = tools.filter(canBeShared).map((tool) => this.#idOf(tool));
    const inline = tools.filter((tool) => !canBeShared(tool));
    return {
      ...(ids.length > 0 && { [FLOW_KEYS.toolIds]: ids }),
      ...(inline.length > 0 && {
        [KEYS.tools]: inline.map(({ node }) => this.carrier.value(node)),
      }),
    };
  }

  #idOf(tool: Tool): string {
    const id = this.#ids.get(tool) ?? this.#define(tool);
    this.#ids.set(tool, id);
    return id;
  }

  #define({ node, key, name }: Tool): string {
    const oldId = propertyOf(node, FLOW_KEYS.toolId);
    const settings = this.carrier.record(propertiesOf(node).filter((each) => each !== oldId));
    const content = writeJson(settings);
    let id = this.#idsByContent.get(content);
    if (id === undefined) {
      id = this.#freeId(key?.value ? key.value : `tool-${name?.value ?? ''}`);
      this.#idsByContent.set(content, id);
      this.definitions.push({ [FLOW_KEYS.toolId]: id, ...settings });
    }
    if (oldId && key?.value !== id) {
      this.carrier.leaveOut(oldId, `the tool ${quote(name?.value ?? '')}`, 'old-id');
    }
    return id;
  }
}

/** Source: retell-sdk 5.66.1. Any other type can only stand inside a subagent. */
function canBeShared(tool: Tool): boolean {
  return tool.effect.kind === 'request' || isRetired(tool);
}
