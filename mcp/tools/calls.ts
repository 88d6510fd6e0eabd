import { outlineOfCalls, type Table } from '../../core/api/calls/outline';
import { findCall, type FoundCall } from '../../core/api/calls/read-calls';
import { reportCalls, type AgentCalls } from '../../core/api/calls/report-calls';
import type { CallSummary } from '../../core/calls/report';
import type { Agent } from '../../core/model/agent';
import { followLog } from '../../core/runtime/transcripts/import-call';
import { conversationLines } from '../../core/scenarios/conversation-lines';
import { writeJson } from '../../core/syntax/exact-json';
import { printable } from '../../core/syntax/printable';
import { counted, quote } from '../../core/syntax/wording';
import * as z from '../sdk';
import { AGENT_FILE, defineTool, READS } from '../tool';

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
      .array(z.string().min(1))
      .min(1)
      .describe('Files or folders of logs, as JSON or JSON Lines.'),
    call: z.string().optional().describe('The id of one call, as the report gives it.'),
    platform_id: z
      .string()
      .optional()
      .describe("The agent's id on the platform, if the logs hold the calls of several."),
  }),
  annotations: READS,
  wayToRest: 'For all of it, run "agent-json calls FILE LOGS".',
  async run({ file, logs, call: id, platform_id: agentId }, { files, mask }, signal) {
    const found = await reportCalls(files, file, logs, { agentId, signal });
    if (found.report.calls.length === 0) {
      const lines = ['No call of this agent was found in the logs.', ...skippedLines(found)];
      throw new Error(lines.map(printable).join('\n'));
    }
    if (id === undefined) {
      return reportLines(found).map(printable);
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
function reportLines(found: AgentCalls): string[] {
  const { headline, figures, notes, problems, tables } = outlineOfCalls(found, String);
  return [
    headline,
    ...figures.map(({ label, text }) => `${label}: ${text}`),
    ...notes.map((note) => `Note: ${note}`),
    ...skippedLines(found),
    ...problems.flatMap(({ count, kind, message, place, examples }) => [
      `${count}, ${kind}, at ${place}: ${message}`,
      `  ${examples}`,
    ]),
    ...tables.flatMap(tableLines),
  ];
}

function skippedLines({ report: { skipped } }: AgentCalls): string[] {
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
