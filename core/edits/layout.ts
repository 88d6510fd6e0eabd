import { childrenOf, propertySpan, type JsonNode } from '../syntax/json-node';
import type { Span } from '../syntax/span';
import type { Container } from './change';

/** A file's text, and its author's habits in laying it out. */
export interface Layout {
  readonly text: string;
  readonly isOneLine: boolean;
  readonly lineEnd: string;
  /** One level of indentation. */
  readonly indent: string;
  readonly colon: string;
  /** Between members on one line. */
  readonly comma: string;
  /** Inside the braces and the brackets of a value on one line. */
  readonly padding: Readonly<Record<Container['kind'], string>>;
  /** Whether a list of plain values, such as `required`, stays on one line. */
  readonly inlinesPlainLists: boolean;
}

/** Habits show early, and a large file need not be walked to its end. */
const MAX_SAMPLES = 500;

/** Goes by the first example of each habit under `root`. */
export function layoutOf(text: string, root: JsonNode): Layout {
  const samples = samplesUnder(root);
  const gapAfterOpening = (node: Container): string =>
    text.slice(node.span.start + 1, memberSpan(node, 0)?.start);
  const inline = samples.filter((node) => /^ *$/.test(gapAfterOpening(node)));
  const broken = samples.find((node) => hasLineEnd(gapAfterOpening(node)));
  const plainList = samples.find((node) => node.kind === 'array' && !node.items.some(isContainer));
  const paddingOf = (kind: Container['kind']): string | undefined => {
    const sample = inline.find((node) => node.kind === kind);
    return sample && gapAfterOpening(sample).slice(0, 1);
  };

  const colon = colonIn(text, samples);
  const space = colon.endsWith(' ') ? ' ' : '';
  const commas = inline.map((node) => gapBefore(text, node, 1));
  return {
    text,
    isOneLine: samples.length > 0 && !hasLineEnd(text.slice(root.span.start, root.span.end)),
    lineEnd: /\r\n?|\n/.exec(text)?.[0] ?? '\n',
    indent: broken ? indentStepOf(text, broken) : '  ',
    colon,
    comma: commas.find((gap) => /^ ?, ?$/.test(gap)) ?? `,${space}`,
    padding: { object: paddingOf('object') ?? space, array: paddingOf('array') ?? '' },
    inlinesPlainLists: plainList ? inline.includes(plainList) : inline.length > 0,
  };
}

export function isContainer(node: JsonNode): node is Container {
  return node.kind === 'object' || node.kind === 'array';
}

export function hasLineEnd(text: string): boolean {
  return text.includes('\n') || text.includes('\r');
}

export function memberSpan(container: Container, index: number): Span | undefined {
  if (container.kind === 'array') {
    return container.items[index]?.span;
  }
  const property = container.properties[index];
  return property && propertySpan(property);
}

/** What stands between a member and the one before it. Empty unless there are both. */
export function gapBefore(text: string, container: Container, index: number): string {
  const previous = memberSpan(container, index - 1);
  const member = memberSpan(container, index);
  return previous && member ? text.slice(previous.end, member.start) : '';
}

/** What stands before `offset` on its line. */
export function lineBefore(text: string, offset: number): string {
  let start = offset;
  while (start > 0 && !'\n\r\uFEFF'.includes(text.charAt(start - 1))) {
    start--;
  }
  return text.slice(start, offset);
}

/** The indentation of the line that holds `offset`. */
export function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(lineBefore(text, offset))?.[0] ?? '';
}

/** Containers that have members, outermost first. */
function samplesUnder(root: JsonNode): Container[] {
  const samples: Container[] = [];
  const visit = (node: JsonNode): void => {
    if (samples.length < MAX_SAMPLES && isContainer(node) && memberSpan(node, 0)) {
      samples.push(node);
      childrenOf(node).forEach(visit);
    }
  };
  visit(root);
  return samples;
}

function colonIn(text: string, samples: readonly Container[]): string {
  const first = samples.find((node) => node.kind === 'object')?.properties[0];
  const gap = first?.value ? text.slice(first.key.span.end, first.value.span.start) : '';
  return /^ ?: ?$/.test(gap) ? gap : ': ';
}

function indentStepOf(text: string, container: Container): string {
  const outer = indentAt(text, container.span.start);
  const inner = indentAt(text, (memberSpan(container, 0) ?? container.span).start);
  return inner.startsWith(outer) ? inner.slice(outer.length) : inner;
}
