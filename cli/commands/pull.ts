import type { Command } from 'commander';
import { listAgents, withKinds } from '../../core/api/platform/list-agents';
import {
  pullAgent,
  pullAgents,
  summaryOf,
  warningsOf,
  type Pull,
} from '../../core/api/platform/pull';
import { describePulled, readRemote } from '../../core/api/platform/read-remote';
import { agentListJson, pullsJson } from '../../core/api/platform/reports';
import type { Vendor } from '../../core/remote/platforms/vendors';
import { EXIT_USAGE, UsageError } from '../failure';
import { files } from '../files';
import { formatOption } from '../format-option';
import {
  platformOption,
  versionOption,
  type PlatformOptions,
  type VersionOptions,
} from '../platform/options';
import { withPlatform } from '../platform/session';
import { printAgentList, printPull } from '../platform/text-report';
import { printJson, printLine, printProblem, printUnmasked } from '../terminal';

interface Options extends PlatformOptions, VersionOptions {
  readonly all?: boolean;
  readonly out?: string;
  readonly force?: boolean;
  readonly format: 'text' | 'json';
}

export function register(program: Command): void {
  program
    .command('pull')
    .description("list an account's agents, or write them as dashboard exports")
    .usage('[ID [--out FILE] | --all [--out FOLDER]] [options]')
    .argument('[id]', 'the agent to pull')
    .option('--all', 'pull every agent')
    .option('--out <path>', 'the file (default: stdout), or the folder for --all (default: .)')
    .option('--force', 'replace files that exist')
    .addOption(versionOption())
    .addOption(platformOption())
    .addOption(formatOption(['text', 'json']))
    .action(pull);
}

function pull(id: string | undefined, options: Options): Promise<void> {
  const { all, out, force, agentVersion } = options;
  if (id !== undefined) {
    if (all) {
      throw new UsageError('Give an id or --all, not both.');
    }
    return out === undefined ? printOne(id, options) : writeOne(id, out, options);
  }
  if (!all && (out !== undefined || force || agentVersion)) {
    throw new UsageError('Say what to pull: an id, or --all.');
  }
  return all ? writeAll(out ?? '.', options) : list(options);
}

async function list(options: Options): Promise<void> {
  const session = { ...options, activity: 'Reading agents' };
  const { vendor, rows } = await withPlatform(session, async (platform, onProgress) => ({
    vendor: platform.vendor,
    rows: await withKinds(platform, await listAgents(platform), { onProgress }),
  }));
  if (options.format === 'json') {
    printJson(agentListJson(vendor, rows));
  } else {
    printAgentList(rows);
  }
  for (const { id, failure } of rows) {
    if (failure !== undefined) {
      fail(`${id}: ${failure}`);
    }
  }
}

async function printOne(id: string, options: Options): Promise<void> {
  const agent = await withPlatform(options, (platform) =>
    readRemote(platform, { id }, options.agentVersion),
  );
  printUnmasked(agent.text);
  [`Pulled ${describePulled(agent)}.`, ...warningsOf(agent)].forEach(printProblem);
}

async function writeOne(id: string, path: string, options: Options): Promise<void> {
  const { force, agentVersion: version } = options;
  const { vendor, pulled } = await withPlatform(options, async (platform) => ({
    vendor: platform.vendor,
    pulled: await pullAgent(files, platform, { id, path }, { force, version }),
  }));
  report(vendor, [pulled], options);
}

async function writeAll(folder: string, options: Options): Promise<void> {
  const session = { ...options, activity: 'Pulling agents' };
  const { vendor, pulls } = await withPlatform(session, async (platform, onProgress) => {
    const batch = { agents: await listAgents(platform), folder };
    const { force, agentVersion: version } = options;
    const pulls = await pullAgents(files, platform, batch, {
      force,
      version,
      onProgress,
    });
    return { vendor: platform.vendor, pulls };
  });
  report(vendor, pulls, options);
  if (options.format === 'text') {
    printLine(summaryOf(pulls));
  }
}

function report(vendor: Vendor, pulls: readonly Pull[], { format }: Options): void {
  if (format === 'json') {
    printJson(pullsJson(vendor, pulls));
  } else {
    pulls.forEach(printPull);
  }
  pulls.forEach(tellProblems);
}

function tellProblems(pull: Pull): void {
  if ('reason' in pull) {
    (pull.outcome === 'failed' ? fail : printProblem)(`${pull.agent.id}: ${pull.reason}`);
  } else if (pull.outcome === 'kept') {
    fail(
      `${pull.path}: It differs from the platform's version, and was kept. --force replaces it.`,
    );
  } else {
    warningsOf(pull.agent, pull.path).forEach((each) => printProblem(`${pull.path}: ${each}`));
  }
}

function fail(message: string): void {
  printProblem(message);
  process.exitCode = EXIT_USAGE;
}
