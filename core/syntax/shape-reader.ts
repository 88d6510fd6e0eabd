import { propertiesOf, type JsonNode, type JsonProperty } from './json-node';
import type { JsonString } from './json-string';
import type { JsonTree } from './json-tree';
import { nearestName } from './nearest-name';
import { emptySpanAt, type Span } from './span';
import { quote, quoteList } from './wording';

/** Something wrong in a file of our own, such as a config or a test file. */
export interface ShapeProblem {
  readonly span: Span;
  readonly message: string;
  /** Whether a JSON service that has the file's schema would still miss it. */
  readonly isBeyondSchema?: boolean;
}

export type Values = ReadonlyMap<string, JsonNode | undefined>;

/** Takes values of the right type out of a tree, and notes those of a wrong one. */
export class ShapeReader {
  readonly problems: ShapeProblem[] = [];

  properties(node: JsonNode | undefined, fault: string): readonly JsonProperty[] {
    if (node?.kind !== 'object') {
      this.blame(node, fault);
      return [];
    }
    const counting = new Set(propertiesOf(node));
    for (const { key } of node.properties.filter((property) => !counting.has(property))) {
      this.blame(key, `${quote(key.value)} is set again further on. Keep one of them.`);
    }
    return [...counting];
  }

  /** `noun` is what the file's users call a key. */
  knownValues(properties: readonly JsonProperty[], keys: readonly string[], noun: string): Values {
    for (const { key } of properties.filter((each) => !keys.includes(each.key.value))) {
      const advice = suggest(key.value, keys) ?? `The ${noun}s here are ${quoteList(keys, 12)}.`;
      this.blame(key, `There is no ${noun} ${quote(key.value)}. ${advice}`);
    }
    return new Map(properties.map(({ key, value }) => [key.value, value]));
  }

  items(node: JsonNode | undefined, fault: string): readonly JsonNode[] {
    if (node?.kind !== 'array') {
      this.blame(node, fault);
      return [];
    }
    return node.items;
  }

  strings(items: readonly JsonNode[], fault: string): JsonString[] {
    this.blame(
      items.find((item) => item.kind !== 'string'),
      fault,
    );
    return items.filter((item) => item.kind === 'string');
  }

  /** An absent value is never at fault. */
  blame(node: Pick<JsonNode, 'span'> | undefined, message: string): void {
    if (node) {
      this.problems.push({ span: node.span, message });
    }
  }
}

/** The first thing that keeps the text from being JSON. */
export function syntaxProblems(
  { text, refusal, problems: [first] }: JsonTree,
  whenEmpty: string,
): ShapeProblem[] {
  if (refusal !== undefined || text.trim() === '') {
    return [{ span: emptySpanAt(0), message: refusal ?? whenEmpty, isBeyondSchema: true }];
  }
  if (!first) {
    return [];
  }
  // The usual wording speaks of the platform, which never sees this file.
  const isComment = /^\/[/*]/.test(text.slice(first.span.start, first.span.end));
  const message = isComment ? 'JSON has no comments. Remove this one.' : first.message;
  return [{ span: first.span, message }];
}

export function suggest(name: string, candidates: readonly string[]): string | undefined {
  const nearest = nearestName(name, candidates);
  return nearest && `Did you mean ${quote(nearest)}?`;
}
