import { readJsonLiteral, type JsonNode, type JsonProperty } from './json-node';
import { readJsonString, type JsonString } from './json-string';

const GAP = /[\s,:]*/y;
const LITERAL = /[^\s,\]}]+/y;

/**
 * The tree of a text that is strictly JSON, as most are. With no mistake to look for, it takes a
 * third of the tolerant parser's time. Nothing for any other text, or one that nests too deep.
 */
export function readSoundJson(text: string, maxDepth: number): JsonNode | undefined {
  try {
    JSON.parse(text);
    return new SoundReader(text).readValue(maxDepth);
  } catch {
    return undefined;
  }
}

class SoundReader {
  private offset = 0;

  constructor(private readonly text: string) {}

  readValue(levelsLeft: number): JsonNode {
    const first = this.peek();
    const start = this.offset;
    if (first === '"') {
      return this.readString();
    }
    if (first !== '{' && first !== '[') {
      const span = { start, end: this.pass(LITERAL) };
      const value = JSON.parse(this.text.slice(start, span.end)) as number | boolean | null;
      return readJsonLiteral(this.text, span, value);
    }
    if (levelsLeft === 0) {
      throw new RangeError('The text nests too deep.');
    }
    this.offset++;
    if (first === '{') {
      const properties = this.readProperties(levelsLeft - 1);
      return { kind: 'object', span: { start, end: ++this.offset }, properties, origin: undefined };
    }
    const items = this.readItems(levelsLeft - 1);
    return { kind: 'array', span: { start, end: ++this.offset }, items, origin: undefined };
  }

  private readProperties(levelsLeft: number): JsonProperty[] {
    const properties: JsonProperty[] = [];
    while (this.peek() !== '}') {
      properties.push({ key: this.readString(), value: this.readValue(levelsLeft) });
    }
    return properties;
  }

  private readItems(levelsLeft: number): JsonNode[] {
    const items: JsonNode[] = [];
    while (this.peek() !== ']') {
      items.push(this.readValue(levelsLeft));
    }
    return items;
  }

  private readString(): JsonString {
    const start = this.offset;
    let quote = this.text.indexOf('"', start + 1);
    while (this.isEscaped(quote)) {
      quote = this.text.indexOf('"', quote + 1);
    }
    this.offset = quote + 1;
    return readJsonString(this.text, { start, end: this.offset });
  }

  private isEscaped(offset: number): boolean {
    let backslashes = 0;
    while (this.text[offset - backslashes - 1] === '\\') {
      backslashes++;
    }
    return backslashes % 2 === 1;
  }

  /** Goes on to the next value or bracket, and gives its first character. */
  private peek(): string | undefined {
    return this.text[this.pass(GAP)];
  }

  private pass(pattern: RegExp): number {
    pattern.lastIndex = this.offset;
    pattern.test(this.text);
    return (this.offset = pattern.lastIndex);
  }
}
