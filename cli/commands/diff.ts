import { Option, type Command } from 'commander';
import { compareFiles, compareRevisions, type Comparison } from '../../core/api/compare/compare';
import { comparisonJson, comparisonMarkdown } from '../../core/api/compare/reports';
import { describeFailure } from '../../core/api/failure';
import { diffAsText } from '../../core/features/diff/text';
import { historyOf } from '../../disk/git';
import { EXIT_FAILED, EXIT_USAGE, UsageError } from '../failure';
import { files, withSecretsLearnt } from '../files';
import { formatOption } from '../format-option';
import { addMode } from '../mode-options';
import {
  platformOption,
  versionOption,
  type AgentOptions,
  type VersionOptions,
} from '../platform/options';
import { compareWithRemote } from '../platform/remote-diff';
import { filesWithStdin, STDIN } from '../stdin';
import { colors, print, printJson, printLine, printProblem } from '../terminal';

const NO_CHANGES = 'No changes.';

const REPORTERS = {
  text({ agents }: Comparison): void {
    agents.forEach(({ title, diff }, index) => {
      if (index > 0) {
        printLine();
      }
      printLine(diffAsText(title, diff, colors));
    });
  },
  json: (comparison: Comparison) => printJson(comparisonJson(comparison)),
  markdown: (comparison: Comparison) => print(comparisonMarkdown(comparison)),
};

interface Options extends AgentOptions, VersionOptions {
  readonly base?: string;
  readonly remote?: boolean;
  readonly exitCode?: boolean;
  readonly format: keyof typeof REPORTERS;
}

export function register(program: Command): void {
  const command = program
    .command('diff')
    .description('show what changed in an agent, and what follows from that')
    .usage('OLD NEW | --base REV|A..B|A...B [paths...] | FILE --remote')
    .argument(
      '[paths...]',
      `the old and the new file, or ${STDIN} for stdin; with --base, files or folders`,
    )
    .option(
      '--base <revision>',
      'compare the working tree with a git commit, or the ends of a range',
    )
    .option('--exit-code', 'exit with 1 if anything differs')
    .addOption(formatOption(Object.keys(REPORTERS)))
    .action(diff);
  const remote = new Option('--remote', 'compare the file with the agent on its platform');
  addMode(command, remote.conflicts('base'), [
    new Option('--agent <id>', "the agent's id on the platform (default: the file's)"),
    versionOption(),
    platformOption(),
  ]);
}

async function diff(paths: string[], options: Options): Promise<void> {
  const { exitCode, format } = options;
  const comparison = await compare(paths, options);
  const { agents, failures, configFailures } = comparison;
  const problems = [
    ...failures.map(({ message }) => message),
    ...configFailures.map(describeFailure),
  ];
  const hasChanges = agents.some(({ diff }) => diff.changes.length > 0);

  REPORTERS[format](comparison);
  if (format !== 'json' && !hasChanges && problems.length === 0) {
    printLine(agents.length > 0 ? `\n${NO_CHANGES}` : NO_CHANGES);
  }
  problems.forEach(printProblem);
  if (problems.length > 0) {
    process.exitCode = EXIT_USAGE;
  } else if (exitCode && hasChanges) {
    process.exitCode = EXIT_FAILED;
  }
}

function compare(paths: readonly string[], options: Options): Promise<Comparison> {
  const { base, remote } = options;
  if (remote) {
    return compareWithRemote(paths, options);
  }
  if (paths.filter((path) => path === STDIN).length > (base === undefined ? 1 : 0)) {
    throw new UsageError(`${STDIN} can stand for either OLD or NEW, and not with --base.`);
  }
  if (base !== undefined) {
    return compareRevisions(files, historyOf(base, paths, withSecretsLearnt), ['.']);
  }
  const [oldPath, path] = paths;
  if (oldPath === undefined || path === undefined || paths.length > 2) {
    throw new UsageError('Give two files, OLD and NEW, or a commit with --base.');
  }
  return compareFiles(filesWithStdin(), oldPath, path);
}
