import { InvalidArgumentError, Option, type Command } from 'commander';
import { describeFetch, fetchCalls } from '../../core/api/platform/fetch-calls';
import { DEFAULT_SINCE, parseSince } from '../../core/api/platform/since';
import { readAgentAt } from '../../core/api/read-agent';
import { EXIT_USAGE } from '../failure';
import { files } from '../files';
import { addMode } from '../mode-options';
import { filesWithStdin } from '../stdin';
import { printProblem } from '../terminal';
import { agentIdFrom, platformOption, type AgentOptions } from './options';
import { withPlatform } from './session';

export interface FetchOptions extends AgentOptions {
  readonly fetch?: boolean;
  readonly since?: number;
}

export function addFetchOptions(command: Command): void {
  const about = "first fetch the agent's calls from its platform, into .agent-json/calls";
  const aboutSince = `how far back, such as 30m, 7d or 2026-12-01 (default: ${DEFAULT_SINCE})`;
  addMode(command, new Option('--fetch', about), [
    new Option('--since <time>', aboutSince).argParser(sinceFrom),
    platformOption(),
  ]);
}

/** The logs that `--fetch` brings, and none without it. */
export async function fetchLogs(
  agentPath: string,
  options: FetchOptions,
): Promise<readonly string[]> {
  if (!options.fetch) {
    return [];
  }
  const local = await readAgentAt(filesWithStdin(), agentPath);
  const agentId = agentIdFrom(options, local, agentPath);
  const search = {
    agentPath,
    agent: local,
    agentId,
    since: options.since ?? sinceFrom(DEFAULT_SINCE),
  };
  const session = {
    ...options,
    local,
    activity: 'Fetching calls',
    whenStopped: 'Stopped. What was fetched is kept, and the same command goes on from there.',
  };
  const fetched = await withPlatform(session, (platform, onProgress) =>
    fetchCalls(files, platform, search, onProgress),
  );
  fetched.failures.forEach(printProblem);
  const place = fetched.paths.length > 0 ? `${fetched.folder}: ` : '';
  printProblem(place + describeFetch(fetched));
  if (fetched.failures.length > 0) {
    process.exitCode = EXIT_USAGE;
  }
  return fetched.paths;
}

function sinceFrom(text: string): number {
  const since = parseSince(text);
  if (typeof since !== 'number') {
    throw new InvalidArgumentError(since.reason);
  }
  return since;
}
