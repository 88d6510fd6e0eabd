import { Option, type Command } from 'commander';
import { FileError } from '../../core/api/files';
import { findStage } from '../../core/api/find-stage';
import { readAgentFileAt } from '../../core/api/read-agent';
import { nodeIdOf } from '../../core/features/graph/agent-graph';
import { EXPORT_FORMATS, exportGraph, type ExportFormat } from '../../core/features/graph/export';
import { drawableAgentOf } from '../../core/features/graph/report';
import { AGENT_ARGUMENT, filesWithStdin } from '../stdin';
import { printableLines, printLine } from '../terminal';

interface Options {
  readonly format: ExportFormat;
  readonly around?: string;
  readonly neighbours?: string;
  readonly layout: 'automatic' | 'dashboard';
}

export function register(program: Command): void {
  program
    .command('graph')
    .description('draw the states or nodes of an agent, and its edges')
    .argument('<file>', AGENT_ARGUMENT)
    .addOption(
      new Option('--format <format>', 'how to write the graph')
        .choices(EXPORT_FORMATS)
        .default('mermaid'),
    )
    .option('--around <state>', 'draw only the states nearest to this one')
    .addOption(
      new Option('--neighbours <state>', 'draw only this one, and its edges in and out').conflicts(
        'around',
      ),
    )
    .addOption(
      new Option('--layout <layout>', "where a flow's nodes stand in SVG")
        .choices(['automatic', 'dashboard'])
        .default('automatic'),
    )
    .action(printGraph);
}

async function printGraph(path: string, options: Options): Promise<void> {
  const { format, around, neighbours, layout } = options;
  const agent = drawableAgentOf(await readAgentFileAt(filesWithStdin(), path));
  if ('reason' in agent) {
    throw new FileError(path, agent.reason);
  }
  const nodeNamed = (name: string | undefined): string | undefined =>
    name === undefined ? undefined : nodeIdOf(findStage({ path, agent }, name).id);
  const view = { asDashboard: layout === 'dashboard', neighboursOf: nodeNamed(neighbours) };
  const text = await exportGraph(agent, format, nodeNamed(around), view);
  if (typeof text !== 'string') {
    throw new FileError(path, `${text.reason} Use --around STATE, or another format.`);
  }
  printLine(printableLines(text.trimEnd()));
}
