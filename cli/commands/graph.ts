import { Option, type Command } from 'commander';
import { nodeIdOf } from '../../core/features/graph/agent-graph';
import { EXPORT_FORMATS, exportGraph, type ExportFormat } from '../../core/features/graph/export';
import { drawableAgentOf } from '../../core/features/graph/report';
import { stageNamed } from '../../core/model/stages';
import { adviceOnStateName } from '../../core/runtime/start';
import { quote } from '../../core/syntax/wording';
import { FileError, readAgentFileAt } from '../files';
import { printableLines, printLine } from '../terminal';

interface Options {
  readonly format: ExportFormat;
  readonly around?: string;
}

export function register(program: Command): void {
  program
    .command('graph')
    .description('draw the states and edges of an agent')
    .argument('<file>', 'the agent file')
    .addOption(
      new Option('--format <format>', 'how to write the graph')
        .choices(EXPORT_FORMATS)
        .default('mermaid'),
    )
    .option('--around <state>', 'draw only the states nearest to this one')
    .action(printGraph);
}

async function printGraph(path: string, { format, around }: Options): Promise<void> {
  const agent = drawableAgentOf(readAgentFileAt(path));
  if ('reason' in agent) {
    throw new FileError(path, agent.reason);
  }
  if (around !== undefined && !stageNamed(agent, around)) {
    const advice = adviceOnStateName(agent, around);
    throw new FileError(path, `There is no state named ${quote(around)}. ${advice}`);
  }
  const text = await exportGraph(agent, format, around === undefined ? around : nodeIdOf(around));
  if (typeof text !== 'string') {
    throw new FileError(path, `${text.reason} Use --around STATE, or another format.`);
  }
  printLine(printableLines(text.trimEnd()));
}
