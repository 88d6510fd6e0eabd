import type { JsonArray, JsonNode, JsonObject, JsonProperty } from './json-node';
import { shifted, type Span } from './span';

/** The node at another offset. What it holds is moved only if someone looks inside. */
export function moved<Node extends JsonNode>(node: Node, shift: number): Node;
export function moved(node: JsonNode, shift: number): JsonNode {
  if (shift === 0) {
    return node;
  }
  const span = shifted(node.span, shift);
  switch (node.kind) {
    case 'object':
      return new MovedObject(originOf(node), span);
    case 'array':
      return new MovedArray(originOf(node), span);
    // Spreading the node would take several times as long.
    case 'string':
      return {
        kind: 'string',
        value: node.value,
        span,
        shifts: node.shifts,
        origin: originOf(node),
      };
    case 'literal':
      return { ...node, span, origin: originOf(node) };
  }
}

/** The same object for as long as no edit touches the node, wherever it moves. */
export function originOf<Node extends JsonNode>(node: Node): Node {
  return (node.origin as Node | undefined) ?? node;
}

class MovedObject implements JsonObject {
  readonly kind = 'object';
  private known: readonly JsonProperty[] | undefined;

  constructor(
    readonly origin: JsonObject,
    readonly span: Span,
  ) {}

  get properties(): readonly JsonProperty[] {
    const shift = this.span.start - this.origin.span.start;
    return (this.known ??= this.origin.properties.map(({ key, value }) => ({
      key: moved(key, shift),
      value: value && moved(value, shift),
    })));
  }
}

class MovedArray implements JsonArray {
  readonly kind = 'array';
  private known: readonly JsonNode[] | undefined;

  constructor(
    readonly origin: JsonArray,
    readonly span: Span,
  ) {}

  get items(): readonly JsonNode[] {
    const shift = this.span.start - this.origin.span.start;
    return (this.known ??= this.origin.items.map((item) => moved(item, shift)));
  }
}
