import type { Agent } from '../../model/agent';
import { toolOfNode, type NodeTool } from '../../model/node-tool';
import { stageById, toolsIn } from '../../model/stages';
import type { ToolMock } from '../../model/tool-mock';
import { argumentsToMatch, hasVerdict, isSameValue } from '../../runtime/tools/mocks';
import { parseArguments } from '../../runtime/replies/resolve-calls';
import type { Entry, Run } from '../../runtime/log/run';
import { groupedBy } from '../../syntax/grouped';
import type { JsonRecord } from '../../syntax/json-node';
import type { Refusal } from '../../syntax/refusal';
import { quote } from '../../syntax/wording';
import { fixedArguments } from './fixed-values';
import { unrepeatable } from './unrepeatable';

type ToolEntry = Extract<Entry, { kind: 'tool' }>;

/** What a mock says apart from when it applies. */
type Answer = Pick<ToolMock, 'output' | 'result'>;

interface Case {
  readonly args: JsonRecord;
  readonly answer: Answer;
}

export interface ChatMocks {
  readonly mocks: readonly ToolMock[];
  readonly notes: readonly string[];
}

/** Mocks that give each tool call of a chat the result that it had. */
export function mocksOfChat(agent: Agent, run: Run): ChatMocks | Refusal {
  const answered = run.entries.filter(
    (entry): entry is ToolEntry => entry.kind === 'tool' && entry.result.source !== 'runtime',
  );
  // Several nodes may run tools of one name, such as two transfers.
  const callsByTool = groupedBy(
    answered,
    (entry) => nodeToolBehind(agent, entry)?.aliases[0] ?? entry.name,
  );
  const mocks: ToolMock[] = [];
  const notes: string[] = [];
  for (const [name, calls] of callsByTool) {
    // A test simulates these by itself, in the same words.
    if (calls.every(({ result }) => result.source === 'simulated')) {
      continue;
    }
    const ofTool = mocksOfTool(agent, name, calls);
    if ('reason' in ofTool) {
      return ofTool;
    }
    mocks.push(...ofTool.mocks);
    notes.push(...ofTool.notes);
  }
  return { mocks, notes };
}

/** A rule names the model's own words only where nothing else tells two results apart. */
function mocksOfTool(agent: Agent, name: string, calls: readonly ToolEntry[]): ChatMocks | Refusal {
  const cases = calls.map((call) => ({
    args: argumentsToMatch(parseArguments(call.arguments) ?? {}),
    answer: answerOf(agent, call),
  }));
  const [first] = cases;
  if (first && cases.every(({ answer }) => isSame(answer, first.answer))) {
    return {
      mocks: [{ tool_name: name, input_match_rule: { type: 'any' }, ...first.answer }],
      notes: [],
    };
  }
  const fixed = new Set(calls.flatMap((call) => [...fixedArguments(agent, call)]));
  const byFixed = mocksBy(name, cases, (key) => fixed.has(key));
  if (byFixed) {
    return { mocks: byFixed, notes: [] };
  }
  const differs = (key: string): boolean =>
    cases.some(({ args }) => !isSameValue(args[key], first?.args[key]));
  const mocks = mocksBy(name, cases, differs);
  if (!mocks) {
    return unrepeatable(
      `${quote(name)} gave two results for the same arguments, and a mock can give only one.`,
      'Rewind to before its second call, then save.',
    );
  }
  const note = `The mocks of ${quote(name)} match free text, which a model may word otherwise in a live run.`;
  return { mocks, notes: [note] };
}

/** Mocks that match on some of the arguments. Nothing if those do not tell the answers apart. */
function mocksBy(
  name: string,
  cases: readonly Case[],
  isUsed: (key: string) => boolean,
): ToolMock[] | undefined {
  const distinct: Case[] = [];
  for (const { args: all, answer } of cases) {
    const args = Object.fromEntries(Object.entries(all).filter(([key]) => isUsed(key)));
    const twin = distinct.find((each) => isSameValue(each.args, args));
    if (!twin) {
      distinct.push({ args, answer });
    } else if (!isSame(twin.answer, answer)) {
      return undefined;
    }
  }
  // The first match wins, and a rule with fewer arguments also matches a call with more.
  return distinct
    .sort((one, other) => Object.keys(other.args).length - Object.keys(one.args).length)
    .map(({ args, answer }) => ({
      tool_name: name,
      input_match_rule: { type: 'partial_match', args },
      ...answer,
    }));
}

function nodeToolBehind(agent: Agent, { name, state }: ToolEntry): NodeTool | undefined {
  const stage = stageById(agent, state);
  const nodeTool = stage && toolOfNode(agent, stage);
  return nodeTool?.name === name ? nodeTool : undefined;
}

function answerOf(agent: Agent, entry: ToolEntry): Answer {
  const { name, state, result } = entry;
  const node = nodeToolBehind(agent, entry);
  const tool =
    node?.tool ?? toolsIn(agent, stageById(agent, state)).find((each) => each.name?.value === name);
  if (tool && hasVerdict({ tool, node })) {
    return { output: result.text, result: result.successful };
  }
  // A blank mock matches nothing.
  return { output: result.text.trim() === '' ? '{}' : result.text };
}

function isSame(one: Answer, other: Answer): boolean {
  return one.output === other.output && one.result === other.result;
}
