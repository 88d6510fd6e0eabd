import { readMock, type ToolMock } from '../../model/tool-mock';
import { toExactValue, writeJson } from '../../syntax/exact-json';
import { isList, isRecord, valueAt } from '../../syntax/json-node';
import { parseJson } from '../../syntax/json-tree';
import { Lines } from '../../syntax/lines';
import type { Refusal } from '../../syntax/refusal';

const EMPTY_FILE = '{\n  "tool_mocks": []\n}\n';

/** Takes comments and trailing commas, as an agent's file does. A blank text holds no mocks. */
export function parseMocks(text: string): ToolMock[] | Refusal {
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

/** Reads a list of mocks, or an object that holds one as `tool_mocks`, such as a test case. */
function readMocks(value: unknown): ToolMock[] | Refusal {
  const list = isRecord(value) ? value.tool_mocks : value;
  if (!isList(list)) {
    return { reason: 'Expected a list of mocks, or an object with a "tool_mocks" list.' };
  }
  const mocks: ToolMock[] = [];
  for (const [index, item] of list.entries()) {
    const mock = readMock(item);
    if ('needs' in mock) {
      return { reason: `Mock ${index + 1} needs ${mock.needs}.` };
    }
    mocks.push(mock);
  }
  return mocks;
}
