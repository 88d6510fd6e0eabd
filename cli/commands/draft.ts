import type { Command } from 'commander';
import { DRY_RUN } from '../../core/api/edit/report';
import { draftTests, type Drafted, type DraftOptions } from '../../core/api/tests/drafts';
import { UsageError } from '../failure';
import { formatOption } from '../format-option';
import { filesWithStdin, STDIN } from '../stdin';
import { printable, printJson, printLines } from '../terminal';

const REPORTERS = {
  text({ file, summary, scenarios, dryRun, notes }: Drafted): void {
    const lead = `${dryRun ? 'Would add' : 'Added'} to ${file}:`;
    const added = scenarios.length > 0 ? [lead, ...scenarios.map((name) => `  ${name}`)] : [];
    const title = dryRun ? `${DRY_RUN} ${summary}` : summary;
    printLines([title, ...added, ...notes.map((note) => `Note: ${note}`)].map(printable));
  },
  json: (drafted: Drafted) => printJson(drafted),
};

interface Options extends DraftOptions {
  readonly format: keyof typeof REPORTERS;
}

export function register(program: Command): void {
  program
    .command('draft')
    .description("add scenarios for the edges that no test takes, or import Retell's test cases")
    .argument('<file>', 'the agent file')
    .option('--from <cases>', `a file of Retell's test cases to import, or ${STDIN} for stdin`)
    .option('--dry-run', 'say what would be added, and write nothing')
    .addOption(formatOption(Object.keys(REPORTERS)))
    .action(async (path: string, options: Options) => {
      if (path === STDIN) {
        throw new UsageError('Tests go beside their agent, so it has to be a file.');
      }
      REPORTERS[options.format](await draftTests(filesWithStdin(), path, options));
    });
}
