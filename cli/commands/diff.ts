import { resolve } from 'node:path';
import type { Command } from 'commander';
import { URI } from 'vscode-uri';
import { diffAgents, type AgentDiff } from '../../core/features/diff/agent-diff';
import { diffsAsMarkdown, type Report } from '../../core/features/diff/markdown';
import { Configs } from '../check/configs';
import { describeFailure } from '../check/outcome';
import { printDiff } from '../diff/text-report';
import { comparisonOfFiles, comparisonsWith, type Comparison } from '../diff/versions';
import { EXIT_FAILED, EXIT_USAGE } from '../failure';
import { FileError } from '../files';
import { formatOption } from '../format-option';
import { print, printJson, printLine, printProblem } from '../terminal';

type Result = Comparison & { readonly diff: AgentDiff };

/** A file that could not be compared. */
interface Failure {
  readonly title: string;
  readonly message: string;
}

const NO_CHANGES = 'No changes.';

const REPORTERS = {
  text(results: readonly Result[]): void {
    results.forEach(({ title, diff }, index) => {
      if (index > 0) {
        printLine();
      }
      printDiff(title, diff);
    });
  },
  json(results: readonly Result[]): void {
    printJson({
      changes: results.flatMap(({ path, diff }) =>
        diff.changes.map((change) => ({ ...change, file: path })),
      ),
      tokens: results.flatMap(({ path, diff }) =>
        diff.tokens.map((change) => ({ ...change, file: path })),
      ),
      notes: results.flatMap(({ path, diff }) =>
        diff.notes.map((message) => ({ message, file: path })),
      ),
    });
  },
  markdown(results: readonly Result[], failures: readonly Failure[]): void {
    // Those who read the comment do not see stderr.
    const reports: Report[] = [
      ...failures.map(({ title, message }) => ({ title, notes: [`Not compared. ${message}`] })),
      ...results.map(({ title, diff }) => ({ title, ...diff })),
    ];
    print(diffsAsMarkdown(reports));
  },
};

interface Options {
  readonly base?: string;
  readonly exitCode?: boolean;
  readonly format: keyof typeof REPORTERS;
}

export function register(program: Command): void {
  program
    .command('diff')
    .description('show what changed in an agent, and what follows from that')
    .usage('OLD NEW | --base REV|A..B|A...B [paths...]')
    .argument('[paths...]', 'the old and the new file; with --base, files or folders')
    .option(
      '--base <revision>',
      'compare the working tree with a git commit, or the ends of a range',
    )
    .option('--exit-code', 'exit with 1 if anything differs')
    .addOption(formatOption(Object.keys(REPORTERS)))
    .action(diff);
}

async function diff(paths: string[], { base, exitCode, format }: Options): Promise<void> {
  const comparisons =
    base === undefined ? [comparisonOfFiles(paths)] : comparisonsWith(base, paths);
  const configs = new Configs();
  const results: Result[] = [];
  const failures: Failure[] = [];
  for (const comparison of comparisons) {
    try {
      const { config, isIgnored } = configs.of(URI.file(resolve(comparison.path)));
      const versions = isIgnored && base !== undefined ? undefined : comparison.read();
      const result = versions && (await diffAgents(...versions, config));
      if (result && result.changes.length + result.notes.length > 0) {
        results.push({ ...comparison, diff: result });
      }
    } catch (error) {
      if (!(error instanceof FileError) || base === undefined) {
        throw error;
      }
      failures.push({ title: comparison.title, message: error.message });
    }
  }
  const problems = [
    ...failures.map(({ message }) => message),
    ...configs.failures().map(describeFailure),
  ];
  const hasChanges = results.some(({ diff }) => diff.changes.length > 0);

  REPORTERS[format](results, failures);
  if (format !== 'json' && !hasChanges && problems.length === 0) {
    printLine(results.length > 0 ? `\n${NO_CHANGES}` : NO_CHANGES);
  }
  problems.forEach(printProblem);
  if (problems.length > 0) {
    process.exitCode = EXIT_USAGE;
  } else if (exitCode && hasChanges) {
    process.exitCode = EXIT_FAILED;
  }
}
