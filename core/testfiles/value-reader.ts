import { toExactValue } from '../syntax/exact-json';
import { isAbsentOrNull, propertySpan, type JsonNode } from '../syntax/json-node';
import type { JsonString } from '../syntax/json-string';
import { nearestName } from '../syntax/nearest-name';
import { ShapeReader, type Values } from '../syntax/shape-reader';
import type { NamedValue, TestProblem } from './test-file';

export interface ObjectShape {
  readonly keys: readonly string[];
  /** What to say of a value that is no object. */
  readonly fault: string;
  /** What to say for each key that must be there. */
  readonly required?: Readonly<Record<string, string>>;
  readonly noun?: string;
}

/** Reads the kinds of value that test files hold. `null` counts as absent, as in Retell's exports. */
export class ValueReader extends ShapeReader {
  override readonly problems: TestProblem[] = [];

  object(node: JsonNode | undefined, shape: ObjectShape): Values {
    const { keys, fault, required = {}, noun = 'field' } = shape;
    const all = this.knownValues(this.properties(node, fault), keys, noun);
    const values = new Map([...all].filter(([, value]) => !isAbsentOrNull(value)));
    const unknown = [...all.keys()].filter((key) => !keys.includes(key));
    for (const [key, message] of Object.entries(required)) {
      const isMisspelled = unknown.some((written) => nearestName(written, [key]));
      if (node?.kind === 'object' && !values.has(key) && !isMisspelled) {
        this.blame({ span: { start: node.span.start, end: node.span.start + 1 } }, message);
      }
    }
    return values;
  }

  /** A blank string is at fault, but is kept: it is where a name is about to be typed. */
  text(node: JsonNode | undefined, fault: string): JsonString | undefined {
    if (node?.kind !== 'string' || node.value.trim() === '') {
      this.blame(node, fault);
    }
    return node?.kind === 'string' ? node : undefined;
  }

  texts(node: JsonNode | undefined, fault: string): JsonString[] {
    return this.items(node, fault).flatMap((item) => this.text(item, fault) ?? []);
  }

  count(node: JsonNode | undefined, fault: string): number | undefined {
    const count = node?.kind === 'literal' ? node.value : undefined;
    if (typeof count === 'number' && Number.isInteger(count) && count > 0) {
      return count;
    }
    this.blame(node, fault);
    return undefined;
  }

  namedValues(node: JsonNode | undefined, fault: string): NamedValue[] {
    return this.properties(node, fault).map((property) => ({
      name: property.key,
      value: property.value ? toExactValue(property.value) : null,
      valueNode: property.value,
      span: propertySpan(property),
    }));
  }

  blameBeyondSchema({ span }: JsonNode, message: string): void {
    this.problems.push({ span, message, isBeyondSchema: true });
  }
}
