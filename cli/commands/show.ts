import { Option, type Command } from 'commander';
import { FileError } from '../../core/api/files';
import { findStage } from '../../core/api/find-stage';
import { readAgentAt, readAgentFileAt } from '../../core/api/read-agent';
import { readableText } from '../../core/features/diff/readable-text';
import { wordsOf } from '../../core/features/output/stage-words';
import { viewReport, viewText } from '../../core/features/tokens/view-report';
import type { Agent, Stage } from '../../core/model/agent';
import { firstStage } from '../../core/model/stages';
import { adviceOnStateName } from '../../core/runtime/start';
import { quote } from '../../core/syntax/wording';
import { loadCounter } from '../../core/tokens/load-counter';
import { formatOption } from '../format-option';
import { AGENT_ARGUMENT, filesWithStdin } from '../stdin';
import { print, printableLines, printJson } from '../terminal';

interface ShowOptions {
  readonly state?: string;
  readonly outline?: true;
  readonly format: string;
}

export function register(program: Command): void {
  const outline = new Option('--outline', 'write the whole agent as plain lines, for line diffs');
  program
    .command('show')
    .description('show the system prompt and the tools that the model gets in a state or node')
    .argument('<file>', AGENT_ARGUMENT)
    .option('--state <state>', 'the state or node to show (default: where calls start)')
    .addOption(outline.conflicts(['state', 'format']))
    .addOption(formatOption(['text', 'json']))
    .action(show);
}

async function show(path: string, options: ShowOptions): Promise<void> {
  if (options.outline) {
    print(printableLines(readableText(await readAgentFileAt(filesWithStdin(), path))));
    return;
  }
  const agent = await readAgentAt(filesWithStdin(), path);
  const stage = stageToShow(agent, options.state, path);
  const report = viewReport(agent, stage, await loadCounter());
  if (options.format === 'json') {
    printJson(report);
  } else {
    print(printableLines(viewText(report, agent.dialect)));
  }
}

/** Nothing for a single-prompt agent. */
function stageToShow(agent: Agent, asked: string | undefined, path: string): Stage | undefined {
  const stage = asked === undefined ? firstStage(agent) : findStage({ path, agent }, asked);
  if (stage || agent.stages.length === 0) {
    return stage;
  }
  const name = agent.start?.value ?? '';
  const problem = `The ${wordsOf(agent).start} ${quote(name)} does not exist, so choose one with --state.`;
  throw new FileError(path, `${problem} ${adviceOnStateName(agent, name)}`);
}
