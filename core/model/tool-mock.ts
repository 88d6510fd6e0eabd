import { isRecord, type JsonRecord, type JsonValue } from '../syntax/json-node';

/** A tool's result, given in advance. This is the shape of Retell's `tool_mocks`. */
export interface ToolMock {
  readonly tool_name: string;
  readonly input_match_rule:
    { readonly type: 'any' } | { readonly type: 'partial_match'; readonly args: JsonRecord };
  readonly output: string;
  /** Whether a transfer goes through. */
  readonly result?: boolean;
}

/** The mock, or what it lacks, in words that follow "needs". */
export function readMock(item: JsonValue): ToolMock | { readonly needs: string } {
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
