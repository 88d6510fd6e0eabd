import { toExactValue } from '../../syntax/exact-json';
import {
  propertiesOf,
  type JsonNode,
  type JsonObject,
  type JsonProperty,
  type JsonRecord,
  type JsonValue,
} from '../../syntax/json-node';
import { indexOfOffset, type JsonString } from '../../syntax/json-string';
import type { Span } from '../../syntax/span';
import { applyEdits, type TextEdit } from '../../syntax/text-edit';

/** Words of a string that a flow spells otherwise. The span is in the file, and the text unescaped. */
export interface Rewording extends TextEdit {
  readonly string: JsonString;
}

/** Something that the flow does not have as the source had it. */
export interface Remark {
  readonly kind:
    'left-out' | 'old-id' | 'self-edge' | 'value-type' | 'speech-model' | 'voice' | 'filled-in';
  readonly span: Span;
  readonly text: string;
}

/** Carries values from the source to the flow, and keeps account of what it could not. */
export class Carrier {
  readonly remarks: Remark[] = [];
  readonly #editsByString = new Map<number, TextEdit[]>();

  constructor(rewordings: readonly Rewording[]) {
    for (const { string, span, text } of rewordings) {
      const part = {
        start: indexOfOffset(string, span.start),
        end: indexOfOffset(string, span.end),
      };
      const earlier = this.#editsByString.get(string.span.start) ?? [];
      this.#editsByString.set(string.span.start, [...earlier, { span: part, text }]);
    }
  }

  text({ span, value }: JsonString): string {
    return applyEdits(value, this.#editsByString.get(span.start) ?? []);
  }

  value(node: JsonNode): JsonValue {
    switch (node.kind) {
      case 'string':
        return this.text(node);
      case 'array':
        return node.items.map((item) => this.value(item));
      case 'object':
        return this.record(propertiesOf(node));
      case 'literal':
        return toExactValue(node);
    }
  }

  record(properties: readonly JsonProperty[]): JsonRecord {
    return Object.fromEntries(
      properties.flatMap(({ key, value }) => (value ? [[key.value, this.value(value)]] : [])),
    );
  }

  remark(kind: Remark['kind'], span: Span, text: string): void {
    this.remarks.push({ kind, span, text });
  }

  leaveOut({ key }: JsonProperty, owner: string, kind: Remark['kind'] = 'left-out'): void {
    this.remark(kind, key.span, `${JSON.stringify(key.value)} of ${owner}`);
  }

  /** Names each key of the object but those that the caller has carried over. */
  leaveOutAllBut(object: JsonObject, carried: readonly string[], owner: string): void {
    propertiesOf(object)
      .filter(({ key }) => !carried.includes(key.value))
      .forEach((property) => this.leaveOut(property, owner));
  }
}
