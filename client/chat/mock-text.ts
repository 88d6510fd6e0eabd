import { readMocks, type ToolMock } from '../../core/runtime/tools/mocks';
import { toExactValue, writeJson } from '../../core/syntax/exact-json';
import { valueAt } from '../../core/syntax/json-node';
import { parseJson } from '../../core/syntax/json-tree';
import { Lines } from '../../core/syntax/lines';

const EMPTY_FILE = '{\n  "tool_mocks": []\n}\n';

/** A blank text holds no mocks. */
export function parseMocks(text: string): ToolMock[] | { readonly reason: string } {
  if (text.trim() === '') {
    return [];
  }
  const { root, problems, refusal } = parseJson(text);
  const problem = problems.find((each) => each.breaksStructure);
  if (problem) {
    return {
      reason: `Line ${new Lines(text).placeOf(problem.span.start).line}: ${problem.message}`,
    };
  }
  return refusal ? { reason: refusal } : readMocks(root && toExactValue(root));
}

/** Adds a mock at the end of a text that `parseMocks` accepts. Every other byte stays. */
export function withMock(original: string, mock: ToolMock): string {
  const text = original.trim() === '' ? EMPTY_FILE : original;
  const { root } = parseJson(text);
  const list = root?.kind === 'array' ? root : valueAt(root, 'tool_mocks');
  if (list?.kind !== 'array') {
    throw new Error('The text holds no list of mocks.');
  }
  const lineBreak = text.includes('\r\n') ? '\r\n' : '\n';
  const unit = /^[ \t]+(?=\S)/m.exec(text)?.[0] ?? '  ';
  const margin = list === root ? lineBreak : lineBreak + unit;
  const item = `\n${writeJson(mock, unit)}`.replaceAll('\n', margin + unit);
  const last = list.items.at(-1);
  const at = last ? last.span.end : list.span.start + 1;
  const closing = text[at] === ']' ? margin : '';
  return text.slice(0, at) + (last ? ',' : '') + item + closing + text.slice(at);
}
