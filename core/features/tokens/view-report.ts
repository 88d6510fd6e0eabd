import { compose, systemPrompt, type OfferedTool, type PromptPart } from '../../compose/model-view';
import { maskSecrets } from '../../dialects/secrets';
import type { Agent, Stage } from '../../model/agent';
import type { Dialect } from '../../model/dialect';
import { writeJson } from '../../syntax/exact-json';
import type { JsonRecord } from '../../syntax/json-node';
import { codeBlock, inlineCode } from '../../syntax/markdown-code';
import { formatCount, shorten } from '../../syntax/wording';
import { costOfStage, costOfTool } from '../../tokens/cost';
import type { CountTokens } from '../../tokens/counter';
import { maskedRecord } from '../output/masked-values';
import { STAGE_WORDS } from '../output/stage-words';
import { partLabels } from './prompt-parts';

/** What the model sees in one stage, with the tokens of each part. Secrets are masked. */
export interface ViewReport {
  /** The stage's id. Null for the general prompt and tools alone. */
  readonly state: string | null;
  /** A node's name. */
  readonly label?: string;
  readonly systemPrompt: string;
  readonly parts: readonly { readonly role: PromptPart['role']; readonly tokens: number }[];
  readonly tools: readonly ReportedTool[];
  readonly total: number;
  readonly limit: number | null;
}

interface ReportedTool {
  readonly name: string;
  readonly description: string;
  readonly parameters: JsonRecord;
  readonly scope: OfferedTool['scope'];
  readonly tokens: number;
}

type Row = readonly [part: string, tokens: string];

const MAX_NAME_LENGTH = 80;

export function viewReport(agent: Agent, stage: Stage | undefined, count: CountTokens): ViewReport {
  const view = compose(agent, stage);
  return {
    state: stage?.id ?? null,
    ...(stage && agent.dialect.kind === 'flow' && { label: stage.title }),
    systemPrompt: maskSecrets(systemPrompt(view)),
    parts: view.parts.map(({ role, text }) => ({ role, tokens: count(text) })),
    tools: view.tools.map((tool) => {
      const { name, scope } = tool;
      const description = maskSecrets(tool.description);
      const parameters = maskedRecord(tool.parameters);
      return { name, description, parameters, scope, tokens: costOfTool(tool, count) };
    }),
    total: costOfStage(agent, stage, count).total,
    limit: agent.dialect.tokenLimit ?? null,
  };
}

/** Markdown that reads well unrendered. The file's text stands only in code, so it stays exact. */
export function viewText(report: ViewReport, { kind, label }: Dialect): string {
  const where = report.state === null ? '' : ` in ${code(report.label ?? report.state)}`;
  const tools = report.tools.map(({ name, description, parameters }) =>
    codeBlock('json', writeJson({ name, description, parameters }, 2)),
  );
  const blocks = [
    `# What the model sees${where}`,
    table(rowsOf(report, kind)),
    'Prompts are counted exactly (o200k_base), and tools are estimated. Variables are not filled in.',
    ...(kind === 'flow' ? [noteOnFlows(label)] : []),
    '## System prompt',
    report.systemPrompt === '' ? 'None.' : codeBlock('markdown', report.systemPrompt),
    '## Tools',
    ...(tools.length > 0 ? tools : ['None.']),
  ];
  return `${blocks.join('\n\n')}\n`;
}

function noteOnFlows(platform: string): string {
  return (
    `${platform} does not publish how it words a flow for the model, so the headings and the ` +
    'functions of edges are our guess. Equations and fixed edges are not listed, and a silent ' +
    'node that has only those may not ask the model at all.'
  );
}

function rowsOf({ parts, tools, total, limit }: ViewReport, kind: Dialect['kind']): Row[] {
  const labels = partLabels(kind);
  const toolLabels = {
    general: 'General tool',
    state: `${STAGE_WORDS[kind].Stage} tool`,
    edge: 'Edge',
  };
  const ofList = [...parts, ...tools].reduce((rest, { tokens }) => rest - tokens, total);
  const rows: [string, number | null][] = [
    ...parts.map(({ role, tokens }): [string, number] => [labels[role], tokens]),
    ...tools.map(({ name, scope, tokens }): [string, number] => [
      `${toolLabels[scope]} ${code(name).replaceAll('|', '\\|')}`,
      tokens,
    ]),
    ['Tool list overhead', tools.length > 0 ? ofList : null],
    ['**Total**', total],
    ["Platform's limit", limit],
  ];
  return rows.flatMap(([part, tokens]) => (tokens === null ? [] : [[part, formatCount(tokens)]]));
}

/** The numbers come first and the lines end ragged, so that a narrow window keeps the columns. */
function table(body: readonly Row[]): string {
  const rows: Row[] = [['Part', 'Tokens'], [':---', '-----:'], ...body];
  const width = rows.reduce((widest, [, tokens]) => Math.max(widest, tokens.length), 0);
  return rows.map(([part, tokens]) => `| ${tokens.padStart(width)} | ${part}`).join('\n');
}

function code(name: string): string {
  return inlineCode(shorten(name, MAX_NAME_LENGTH));
}
