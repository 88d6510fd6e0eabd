import { outlineOfCalls, type Table } from '../../core/api/calls/outline';
import { findCall, type FoundCall } from '../../core/api/calls/read-calls';
import { reportCalls, type AgentCalls } from '../../core/api/calls/report-calls';
import type { CallSummary, Skipped } from '../../core/calls/report';
import type { Agent } from '../../core/model/agent';
import { followLog } from '../../core/runtime/transcripts/import-call';
import { conversationLines } from '../../core/scenarios/conversation-lines';
import { writeJson } from '../../core/syntax/exact-json';
import { printable } from '../../core/syntax/printable';
import { counted, quote, quoteList } from '../../core/syntax/wording';
import { TEST_FOLDERS } from '../project';
import * as z from '../sdk';
import { AGENT_FILE, defineTool, READS } from '../tool';

const PATH = z.string().min(1);
const MAX_SKIPPED = 8;
const MAX_RESULT_LENGTH = 300;

export const calls = defineTool({
  name: 'calls',
  title: 'Read call logs',
  description:
    'Read logs of real phone calls that are saved in the project, and report what went wrong and where in the agent: callers who got stuck, loops, failed tools, broken guarantees, and the traffic of each state and edge. With "call", give that one conversation. It fetches nothing from a platform.',
  input: z.strictObject({
    file: AGENT_FILE,
    logs: z
      .union([PATH, z.array(PATH).min(1)])
      .optional()
      .describe('Files or folders of logs, as JSON or JSON Lines. Default: the whole project.'),
    call: z.string().optional().describe('The id of one call, as the report gives it.'),
    platform_id: z
      .string()
      .optional()
      .describe("The agent's id on the platform, if the logs hold the calls of several."),
  }),
  annotations: READS,
  wayToRest: 'For all of it, run "agent-json calls FILE LOGS".',
  async run({ file, logs, call: id, platform_id: agentId }, { files, mask }, signal) {
    const options = { agentId, idOption: '"platform_id"', signal, testFolders: TEST_FOLDERS };
    const found = await reportCalls(files, file, [logs ?? '.'].flat(), options);
    const onFiles = logs === undefined ? linesOnSearch(found) : skippedLines(found.report.skipped);
    if (found.report.calls.length === 0) {
      const lines = ['No call of this agent was found in the logs.', ...onFiles];
      throw new Error(lines.map(printable).join('\n'));
    }
    if (id === undefined) {
      return reportLines(found, onFiles).map(printable);
    }
    const summary = found.report.calls.find((each) => each.id === id);
    const call = summary && (await findCall(files, [summary.file], id, { signal }));
    if (!call) {
      throw new Error(
        `The logs hold no call ${quote(id)} of this agent. Leave "call" out to see ids.`,
      );
    }
    // A secret that came with the call may be repeated in it, with nothing to give it away.
    mask.learn(writeJson(call.log.inputs));
    return callLines(found.agent, summary, call).map(printable);
  },
});

/** The tables come last, since they are what a long answer can best lose. */
function reportLines(found: AgentCalls, onFiles: readonly string[]): string[] {
  const { headline, figures, notes, problems, tables } = outlineOfCalls(found, String);
  return [
    headline,
    ...figures.map(({ label, text }) => `${label}: ${text}`),
    ...notes.map((note) => `Note: ${note}`),
    ...onFiles,
    ...problems.flatMap(({ count, kind, message, place, examples }) => [
      `${count}, ${kind}, at ${place}: ${message}`,
      `  ${examples}`,
    ]),
    ...tables.flatMap(tableLines),
  ];
}

/** Most of a project's JSON is no log, which is no news. */
function linesOnSearch({ report: { calls: read, skipped } }: AgentCalls): string[] {
  const paths = [...new Set(read.map(({ file }) => file))];
  return [
    ...(paths.length > 0 ? [`Found in ${quoteList(paths)}. To choose, give "logs".`] : []),
    ...skippedLines(skipped.filter(({ cause }) => cause !== 'unrelated')),
  ];
}

function skippedLines(skipped: readonly Skipped[]): string[] {
  const lines = skipped
    .slice(0, MAX_SKIPPED)
    .map(({ file, reason }) => `Skipped ${file}: ${reason}`);
  const rest = skipped.length - lines.length;
  return rest > 0 ? [...lines, `Skipped ${counted(rest, 'other part')} of the logs.`] : lines;
}

function tableLines({ head, rows }: Table): string[] {
  return ['', ...[head, ...rows].map((cells) => cells.filter((cell) => cell !== '').join(' | '))];
}

function callLines(agent: Agent, summary: CallSummary, { log }: FoundCall): string[] {
  const { id, file, line, ended = 'unknown', problems } = summary;
  return [
    `Call ${id}, at ${file}:${line}. Ended: ${ended}.`,
    ...problems.map(({ turn, kind, message }) => `Turn ${turn}, ${kind}: ${message}`),
    '',
    ...conversationLines(agent, followLog(log, agent).events, MAX_RESULT_LENGTH),
  ];
}
