import { Option, type Command } from 'commander';
import { convertFile, type ConvertOptions } from '../../core/api/convert/convert-file';
import {
  blocksImport,
  conversionJson,
  conversionReport,
  MARKDOWN_REPORT,
  TEXT_REPORT,
} from '../../core/api/convert/report';
import { describeFailure } from '../../core/api/failure';
import { EXIT_FAILED, EXIT_USAGE } from '../failure';
import { formatOption } from '../format-option';
import { AGENT_ARGUMENT, filesWithStdin } from '../stdin';
import {
  print,
  printableLines,
  printJson,
  printProblem,
  printToStderr,
  printUnmasked,
} from '../terminal';

const STYLES = { text: TEXT_REPORT, markdown: MARKDOWN_REPORT };

interface Options extends ConvertOptions {
  readonly format: keyof typeof STYLES | 'json';
}

export function register(program: Command): void {
  program
    .command('convert')
    .description('turn a Retell agent into a conversation flow, and report what will differ')
    .argument('<file>', AGENT_ARGUMENT)
    .addOption(new Option('--to <kind>', 'what to make').choices(['flow']).makeOptionMandatory())
    .option('--out <file>', 'write the flow here, with its tests and mocks beside it')
    .option('--force', 'replace files that exist')
    .addOption(formatOption([...Object.keys(STYLES), 'json']))
    .action(convert);
}

async function convert(path: string, { out, force, format }: Options): Promise<void> {
  const plan = await convertFile(filesWithStdin(), path, { out, force });
  if ('reason' in plan) {
    printProblem(describeFailure({ path, reason: plan.reason }));
    process.exitCode = plan.hasErrors ? EXIT_FAILED : EXIT_USAGE;
    return;
  }
  if (out === undefined) {
    printUnmasked(plan.conversion.flow);
  }
  if (format === 'json') {
    printJson(conversionJson(plan), out === undefined ? 'stderr' : 'stdout');
  } else {
    const write = out === undefined ? printToStderr : print;
    write(printableLines(conversionReport(plan, STYLES[format])));
  }
  if (plan.conversion.differences.some(blocksImport)) {
    process.exitCode = EXIT_FAILED;
  }
}
