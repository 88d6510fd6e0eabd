import { WAITING_LINE_ARGUMENT } from '../../compose/argument-schema';
import type { Tool } from '../../model/tool';
import type { ToolMock } from '../../model/tool-mock';
import { isList, isRecord, type JsonRecord, type JsonValue } from '../../syntax/json-node';
import type { ToolInvocation, ToolPort } from './tool-port';

export type { ToolMock };

/** Answers from the first mock that matches. As on the platform, a blank one matches nothing. */
export function mockPort(mocks: readonly ToolMock[]): ToolPort {
  return (invocation) => {
    const { name, tool, node, args } = invocation;
    const names = [name, ...(node?.aliases ?? [])];
    const canFail = hasVerdict(invocation);
    const mock = mocks.find(
      ({ tool_name, input_match_rule: rule, output, result }) =>
        names.includes(tool_name) &&
        (output.trim() !== '' || (canFail && result !== undefined)) &&
        (rule.type === 'any' || holdsAll(args, rule.args)),
    );
    if (!mock) {
      return undefined;
    }
    const successful = !canFail || mock.result !== false;
    const text = mock.output.trim() === '' ? verdictOn(tool, successful) : mock.output;
    return { text, successful, source: 'mock' };
  };
}

/** Whether a mock's `result` counts: for a transfer, a swap, and a node with an edge for failure. */
export function hasVerdict({ tool, node }: Pick<ToolInvocation, 'tool' | 'node'>): boolean {
  return tool.effect.kind === 'hand-over' || node?.canFail === true;
}

export function verdictOn({ effect }: Tool, successful: boolean): string {
  const subject = effect.kind === 'hand-over' ? 'The transfer' : 'The message';
  return `${subject} ${successful ? 'went through' : 'failed'}.`;
}

/** A model words the waiting line anew each time, so a mock must not depend on it. */
export function argumentsToMatch(passed: JsonRecord): JsonRecord {
  return Object.fromEntries(
    Object.entries(passed).filter(([key]) => key !== WAITING_LINE_ARGUMENT),
  );
}

/** A mock for these arguments, or for any. */
export function mockOf(name: string, output: string, args?: JsonRecord): ToolMock {
  const rule = args ? ({ type: 'partial_match', args } as const) : ({ type: 'any' } as const);
  return { tool_name: name, input_match_rule: rule, output };
}

/** Whether every key of `wanted` has an equal value in `args`. Other keys do not matter. */
function holdsAll(args: JsonRecord, wanted: JsonRecord): boolean {
  return Object.entries(wanted).every(
    ([key, value]) => Object.hasOwn(args, key) && isSameValue(args[key], value),
  );
}

export function isSameValue(first: JsonValue | undefined, second: JsonValue | undefined): boolean {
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
