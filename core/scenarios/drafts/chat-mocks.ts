import type { Refusal } from '../../dialects/agent-file';
import type { Agent } from '../../model/agent';
import { stateNamed, toolsIn } from '../../model/states';
import type { ToolMock } from '../../model/tool-mock';
import { argumentsToMatch } from '../../runtime/mocks';
import { parseArguments } from '../../runtime/resolve-calls';
import type { Entry, Run } from '../../runtime/run';
import { isRecord, type JsonRecord } from '../../syntax/json-node';
import { quote } from '../../syntax/wording';

type ToolEntry = Extract<Entry, { kind: 'tool' }>;

/** What a mock says apart from when it applies. */
type Answer = Pick<ToolMock, 'output' | 'result'>;

/** Mocks that give each tool call of a chat the result that it had. */
export function mocksOfChat(agent: Agent, run: Run): ToolMock[] | Refusal {
  const callsByTool = new Map<string, ToolEntry[]>();
  for (const entry of run.entries) {
    if (entry.kind === 'tool' && entry.result.source !== 'runtime') {
      callsByTool.set(entry.name, [...(callsByTool.get(entry.name) ?? []), entry]);
    }
  }
  const mocks: ToolMock[] = [];
  for (const [name, calls] of callsByTool) {
    // A test simulates these by itself, in the same words.
    if (calls.every(({ result }) => result.source === 'simulated')) {
      continue;
    }
    const ofTool = mocksOfTool(agent, name, calls);
    if ('reason' in ofTool) {
      return ofTool;
    }
    mocks.push(...ofTool);
  }
  return mocks;
}

function mocksOfTool(
  agent: Agent,
  name: string,
  calls: readonly ToolEntry[],
): ToolMock[] | Refusal {
  const cases = calls.map((call) => ({
    args: argumentsToMatch(parseArguments(call.arguments) ?? {}),
    answer: answerOf(agent, call),
  }));
  const [first] = cases;
  if (first && cases.every(({ answer }) => isSame(answer, first.answer))) {
    return [{ tool_name: name, input_match_rule: { type: 'any' }, ...first.answer }];
  }
  const byArguments = new Map<string, (typeof cases)[number]>();
  for (const each of cases) {
    const key = keyOf(each.args);
    if (!isSame(each.answer, byArguments.get(key)?.answer ?? each.answer)) {
      return {
        reason: `${quote(name)} gave two results for the same arguments, and a mock can give only one. Rewind to before its second call, then save.`,
      };
    }
    byArguments.set(key, each);
  }
  // The first match wins, and a rule with fewer arguments also matches a call with more.
  return [...byArguments.values()]
    .sort((one, other) => Object.keys(other.args).length - Object.keys(one.args).length)
    .map(({ args, answer }) => ({
      tool_name: name,
      input_match_rule: { type: 'partial_match', args },
      ...answer,
    }));
}

function answerOf(agent: Agent, { name, state, result }: ToolEntry): Answer {
  const tool = toolsIn(agent, stateNamed(agent, state)).find((each) => each.name?.value === name);
  if (tool?.effect.kind === 'hand-over') {
    return { output: result.text, result: result.successful };
  }
  // A blank mock matches nothing.
  return { output: result.text.trim() === '' ? '{}' : result.text };
}

function isSame(one: Answer, other: Answer): boolean {
  return one.output === other.output && one.result === other.result;
}

/** The same for equal arguments, in whatever order they were written. */
function keyOf(args: JsonRecord): string {
  return JSON.stringify(args, (_, value: unknown) =>
    isRecord(value)
      ? Object.fromEntries(Object.entries(value).sort(([one], [other]) => (one < other ? -1 : 1)))
      : value,
  );
}
