import { outlineAgent } from '../../core/api/outline/outline';
import { reportCalls } from '../../core/api/calls/report-calls';
import { callsJson, callsMarkdown, callsText } from '../../core/api/calls/reports';
import { DEFAULT_CONFIG } from '../../core/config/config';
import { readAgentFile, soundAgentOf } from '../../core/dialects/agent-file';
import { quickFixesIn, readyRefactorsAt } from '../../core/features/fixes/code-actions';
import { complete } from '../../core/features/completion/complete';
import { diffAgents, versionOf } from '../../core/features/diff/agent-diff';
import { diffsAsMarkdown } from '../../core/features/diff/markdown';
import { readableText } from '../../core/features/diff/readable-text';
import { fixAll } from '../../core/features/fixes/fix-all';
import { nodeIdOf } from '../../core/features/graph/agent-graph';
import { exportGraph } from '../../core/features/graph/export';
import { graphReport } from '../../core/features/graph/report';
import { hoverAt } from '../../core/features/hover/hover';
import { idHints } from '../../core/features/navigation/id-hints';
import { lensRows } from '../../core/features/navigation/lens-rows';
import { MARKDOWN } from '../../core/features/output/markup';
import { definitionsAt, relatedOccurrences } from '../../core/features/navigation/navigation';
import { outlineOf } from '../../core/features/navigation/outline';
import { anchorOf } from '../../core/features/prompts/anchor';
import { Draft } from '../../core/features/prompts/draft';
import { rename } from '../support/rename';
import { semanticTokens } from '../../core/features/navigation/semantic-tokens';
import { tokenHints } from '../../core/features/tokens/token-hints';
import { largestView, tokenReport } from '../../core/features/tokens/token-report';
import { viewReport, viewText } from '../../core/features/tokens/view-report';
import { symbolsOf } from '../../core/features/navigation/workspace-symbols';
import { reviewFiles } from '../../core/features/review/review-files';
import { allTools } from '../../core/model/stages';
import { memoryFiles } from '../core/api/memory-files';
import { agent as says, BEGIN, failedTool, move } from '../support/call-items.mjs';
import { checkFile } from '../../core/rules/check-file';
import { callInputs } from '../../core/runtime/variables/call-inputs';
import { Conversation } from '../../core/runtime/conversation';
import { drive } from '../../core/runtime/drive';
import { markdownOf } from '../../core/runtime/transcripts/markdown';
import { startEvent } from '../../core/runtime/start';
import { coverTheRest } from '../../core/scenarios/drafts/cover-the-rest';
import { loadCounter } from '../../core/tokens/load-counter';

/** A text with what several features need of it. `sound` is its agent, if there is no doubt. */
export async function analyse(text) {
  const count = await loadCounter();
  const file = readAgentFile(text);
  const sound = soundAgentOf(file);
  const { findings } = checkFile(file);
  return { file, agent: file.agent, sound: 'reason' in sound ? undefined : sound, findings, count };
}

const OPTIONS = { inputs: undefined, markup: MARKDOWN };

/** What an editor asks for at the cursor. */
export const CURSOR_FEATURES = {
  hover: ({ file, agent }, offset) => agent && hoverAt(file.tree, agent, offset, OPTIONS),
  completion: ({ file }, offset) => complete(file, offset, { ...OPTIONS, occasion: 'request' }),
  definition: ({ agent }, offset) => agent && definitionsAt(agent, offset),
  references: ({ agent }, offset) => agent && relatedOccurrences(agent, offset),
  rename: ({ file }, offset) => rename(file, offset, 'renamed'),
  fixes: ({ findings }, offset) => quickFixesIn(findings, { start: offset, end: offset }),
  refactors: ({ file }, offset) => readyRefactorsAt(file, offset),
};

/** What is made of a file as a whole. */
export const FILE_FEATURES = {
  findings: ({ findings }) => findings,
  fixAll: ({ file }) => fixAll(file),
  semanticTokens: ({ agent }) => agent && semanticTokens(agent),
  outline: ({ agent }) => agent && outlineOf(agent),
  symbols: ({ agent }) => agent && symbolsOf(agent),
  lenses: ({ agent }) => agent && lensRows(agent),
  hints: ({ agent, count }) => agent && tokenHints(agent, agent.node.span, count),
  idHints: ({ agent }) => agent && idHints(agent, agent.node.span),
  tokens: ({ agent, count }) => agent && [tokenReport(agent, count), largestView(agent, count)],
  promptTab: ({ file, agent }) =>
    agent && Draft.of(file, anchorOf({ agent, stage: agent.stages[0] }), 'New.')?.prompt.value,
  view: ({ sound, count }) =>
    sound && viewText(viewReport(sound, sound.stages[0], count), sound.dialect),
  readableText: ({ file }) => readableText(file),
  graph: ({ sound, findings, count }) => sound && graphReport(sound, { findings, count }),
  mermaid: ({ sound }) => sound && exportGraph(sound, 'mermaid'),
  svg: ({ sound }) => sound && svgOf(sound),
  diff: ({ sound, file }) => sound && diffFrom(undefined, file),
  chat: ({ sound }) => sound && chatWith(sound),
  outlineForAssistants: ({ sound, file }) =>
    sound &&
    outlineAgent(memoryFiles({ 'a.agent.json': file.tree.text }), 'a.agent.json', {
      maxTokens: 4000,
    }),
  calls: ({ sound, file }) => sound && reportOnCall(sound, file),
  coverTheRest: ({ sound }) => sound && coverTheRest(sound, []),
};

export async function diffFrom(before, after) {
  const diff = await diffAgents(versionOf(before), versionOf(after), DEFAULT_CONFIG);
  const markdown = diffsAsMarkdown([{ title: 'Diff', ...diff }]);
  const { review } = await reviewFiles(versionOf(before).file, after, DEFAULT_CONFIG);
  return { changes: diff.changes, markdown, review };
}

/** A call through every stage and one more, in which all goes wrong that can. */
async function reportOnCall(agent, { tree }) {
  const nodes = agent.stages
    .slice(0, 50)
    .map(({ id, key, title }) => ({ id: key?.value ?? id, name: title }));
  const route = [BEGIN, ...nodes, { id: 'gone', name: 'gone' }];
  const items = route
    .slice(1)
    .flatMap((to, index) => [
      move(route[index], to),
      says('Hello {{name}}.'),
      failedTool(allTools(agent)[0]?.name?.value ?? 'none', { day: '{{day}}' }, 'No.'),
    ]);
  const files = memoryFiles({
    'a.agent.json': tree.text,
    'call.json': JSON.stringify(items.flat()),
  });
  const calls = await reportCalls(files, 'a.agent.json', ['call.json']);
  return [callsText(calls), callsMarkdown(calls), callsJson(calls)];
}

async function svgOf(agent) {
  const whole = await exportGraph(agent, 'svg');
  return whole.reason ? exportGraph(agent, 'svg', nodeIdOf('')) : whole;
}

/** One turn, in which the model calls the last tool that it is offered, and then says its prompt. */
async function chatWith(agent) {
  const inputs = Object.fromEntries(callInputs(agent).map(({ name }) => [name, 'given']));
  const started = startEvent(agent, { inputs, at: 0, callId: 'call_1' });
  if (started.reason) {
    return started.reason;
  }
  const reply = ({ system, messages, tools }) =>
    Promise.resolve(
      messages.at(-1).role === 'user' && tools.length > 0
        ? { text: '', calls: [{ id: '', name: tools.at(-1).name, arguments: '{}' }] }
        : { text: system, calls: [] },
    );
  const conversation = new Conversation([started, { type: 'caller-said', text: 'Hello.' }]);
  const run = await drive(conversation, { agent: () => agent, model: { reply }, clock: () => 0 });
  return markdownOf(run, 'Chat');
}
