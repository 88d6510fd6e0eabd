import { printParseErrorCode, visit, type JSONVisitor } from 'jsonc-parser';
import { readJsonLiteral, type JsonNode } from './json-node';
import { readJsonString, type JsonString } from './json-string';
import { readSoundJson } from './sound-json';
import type { Span } from './span';
import { explainSyntaxError, type SyntaxProblem } from './syntax-problem';

/** Whatever could be read of a text, and what is wrong with the rest. */
export interface JsonTree {
  readonly text: string;
  readonly root: JsonNode | undefined;
  readonly problems: readonly SyntaxProblem[];
  /** Why the text was not read at all. */
  readonly refusal?: string;
}

export const MAX_DEPTH = 200;
export const MAX_LENGTH = 16 * 1024 * 1024;

export function parseJson(text: string, maxDepth = MAX_DEPTH): JsonTree {
  if (text.length > MAX_LENGTH) {
    return refuse(text, 'The file is larger than 16 MB, so it was not read.');
  }
  // A space in place of the byte order mark keeps every offset right.
  const source = text.replace(/^\uFEFF/, ' ');
  const root = readSoundJson(source, maxDepth);
  if (root) {
    return { text, root, problems: [] };
  }
  const builder = new TreeBuilder(source, maxDepth);
  try {
    builder.build();
  } catch (error) {
    if (error instanceof TooDeep) {
      return refuse(text, `The file nests more than ${MAX_DEPTH} levels deep, so it was not read.`);
    }
    throw error;
  }
  return { text, root: builder.root, problems: builder.problems };
}

/** Whether the tree surely has the shape that the author meant. */
export function isIntact(tree: JsonTree): boolean {
  return tree.problems.every((problem) => !problem.breaksStructure);
}

function refuse(text: string, refusal: string): JsonTree {
  return { text, root: undefined, problems: [], refusal };
}

class TooDeep extends Error {}

interface OpenSpan {
  readonly start: number;
  end: number;
}

type OpenContainer =
  | { kind: 'array'; span: OpenSpan; items: JsonNode[]; origin: undefined }
  | {
      kind: 'object';
      span: OpenSpan;
      properties: { key: JsonString; value: JsonNode | undefined }[];
      origin: undefined;
    };

class TreeBuilder {
  root: JsonNode | undefined;
  readonly problems: SyntaxProblem[] = [];
  private readonly open: OpenContainer[] = [];
  private lastComma: number | undefined;

  constructor(
    private readonly text: string,
    private readonly maxDepth: number,
  ) {}

  build(): void {
    const visitor: JSONVisitor = {
      onObjectBegin: (start) =>
        this.begin({
          kind: 'object',
          span: this.restFrom(start),
          properties: [],
          origin: undefined,
        }),
      onArrayBegin: (start) =>
        this.begin({ kind: 'array', span: this.restFrom(start), items: [], origin: undefined }),
      onObjectEnd: (start, length) => this.end(start + length),
      onArrayEnd: (start, length) => this.end(start + length),
      onObjectProperty: (_name, start, length) => this.addKey({ start, end: start + length }),
      onLiteralValue: (value: string | number | boolean | null, start, length) => {
        const span = { start, end: start + length };
        this.add(
          typeof value === 'string'
            ? readJsonString(this.text, span)
            : readJsonLiteral(this.text, span, value),
        );
      },
      onSeparator: (character, start) => {
        this.lastComma = character === ',' ? start : undefined;
      },
      onError: (code, start, length) => {
        const span = { start, end: Math.min(start + length, this.text.length) };
        const problem = explainSyntaxError(
          this.text,
          printParseErrorCode(code),
          span,
          this.lastComma,
        );
        if (problem) {
          this.problems.push(problem);
        }
      },
    };
    visit(this.text, visitor, { disallowComments: true });
  }

  private restFrom(start: number): OpenSpan {
    return { start, end: this.text.length };
  }

  private begin(container: OpenContainer): void {
    if (this.open.length === this.maxDepth) {
      throw new TooDeep();
    }
    this.add(container);
    this.open.push(container);
  }

  private end(offset: number): void {
    this.lastComma = undefined;
    const container = this.open.pop();
    if (container) {
      container.span.end = Math.min(offset, this.text.length);
    }
  }

  private addKey(span: Span): void {
    this.lastComma = undefined;
    const parent = this.open.at(-1);
    if (parent?.kind === 'object') {
      parent.properties.push({ key: readJsonString(this.text, span), value: undefined });
    }
  }

  private add(node: JsonNode): void {
    this.lastComma = undefined;
    const parent = this.open.at(-1);
    if (!parent) {
      this.root = node;
    } else if (parent.kind === 'array') {
      parent.items.push(node);
    } else {
      const property = parent.properties.at(-1);
      if (property) {
        property.value = node;
      }
    }
  }
}
