import { isList, isRecord, type JsonRecord, type JsonValue } from '../syntax/json-node';
import type { ToolPort } from './tool-port';

/** A tool's result, given in advance. This is the shape of Retell's `tool_mocks`. */
export interface ToolMock {
  readonly tool_name: string;
  readonly input_match_rule:
    { readonly type: 'any' } | { readonly type: 'partial_match'; readonly args: JsonRecord };
  readonly output: string;
  /** Whether a transfer goes through. */
  readonly result?: boolean;
}

/** Answers from the first mock that matches. As on the platform, a blank one matches nothing. */
export function mockPort(mocks: readonly ToolMock[]): ToolPort {
  return ({ name, tool, args }) => {
    const isTransfer = tool.effect.kind === 'hand-over';
    const mock = mocks.find(
      ({ tool_name, input_match_rule: rule, output, result }) =>
        tool_name === name &&
        (output.trim() !== '' || (isTransfer && result !== undefined)) &&
        (rule.type === 'any' || holdsAll(args, rule.args)),
    );
    if (!mock) {
      return undefined;
    }
    const successful = !isTransfer || mock.result !== false;
    const outcome = successful ? 'The transfer went through.' : 'The transfer failed.';
    return { text: mock.output.trim() === '' ? outcome : mock.output, successful, source: 'mock' };
  };
}

/** The mocks with one more: for these arguments, or for any. It replaces one with the same rule. */
export function rememberMock(
  mocks: readonly ToolMock[],
  name: string,
  output: string,
  args?: JsonRecord,
): ToolMock[] {
  const rule: ToolMock['input_match_rule'] = args
    ? { type: 'partial_match', args }
    : { type: 'any' };
  const mock = { tool_name: name, input_match_rule: rule, output };
  const others = mocks.filter(
    (each) => each.tool_name !== name || !isSameValue(each.input_match_rule, rule),
  );
  // The first match wins, so a mock for any arguments goes after the narrower ones.
  return args ? [mock, ...others] : [...others, mock];
}

/** Reads a list of mocks, or an object that holds one as `tool_mocks`, such as a test case. */
export function readMocks(value: unknown): ToolMock[] | { readonly reason: string } {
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

/** Whether every key of `wanted` has an equal value in `args`. Other keys do not matter. */
function holdsAll(args: JsonRecord, wanted: JsonRecord): boolean {
  return Object.entries(wanted).every(
    ([key, value]) => Object.hasOwn(args, key) && isSameValue(args[key], value),
  );
}

function isSameValue(first: JsonValue | undefined, second: JsonValue | undefined): boolean {
  if (isList(first) && isList(second)) {
    return (
      first.length === second.length &&
      first.every((item, index) => isSameValue(item, second[index]))
    );
  }
  if (isRecord(first) && isRecord(second)) {
    return Object.keys(first).length === Object.keys(second).length && holdsAll(first, second);
  }
  return first === second;
}

function readMock(item: JsonValue): ToolMock | { readonly needs: string } {
  const { tool_name, input_match_rule: rule, output, result } = isRecord(item) ? item : {};
  if (typeof tool_name !== 'string' || tool_name === '') {
    return { needs: 'a "tool_name"' };
  }
  if (typeof output !== 'string') {
    return { needs: 'an "output" that is a string. Put JSON inside the string: "{\\"ok\\":true}"' };
  }
  if (typeof (result ?? true) !== 'boolean') {
    return { needs: 'a "result" that is true or false' };
  }
  const mock = { tool_name, output, ...(typeof result === 'boolean' && { result }) };
  const { type, args } = isRecord(rule) ? rule : {};
  if (type === 'any') {
    return { ...mock, input_match_rule: { type } };
  }
  if (type === 'partial_match' && isRecord(args)) {
    return { ...mock, input_match_rule: { type, args } };
  }
  return {
    needs: 'an "input_match_rule" of {"type": "any"} or {"type": "partial_match", "args": {…}}',
  };
}
