import { readAgentFile } from '../../dialects/agent-file';
import { AGENT_FILE_SUFFIX, isAgentFileName } from '../../dialects/detect';
import { secretsIn } from '../../dialects/secrets';
import { PlatformError, type ListedAgent, type Platform } from '../../remote/platforms/platform';
import { counted, formatCount } from '../../syntax/wording';
import { FileError, openFolder, type Files } from '../files';
import { fileNameFor } from './file-names';
import { NO_AGENTS } from './list-agents';
import { NothingToPull, readRemote, type ReadableAgent } from './read-remote';
import { twoAtOnce, type OnProgress } from './two-at-once';

export type Pull = Pulled | NotPulled;

export interface Pulled {
  /** `kept`: the file exists and differs, and it was not to be replaced. */
  readonly outcome: 'written' | 'unchanged' | 'kept';
  readonly agent: ReadableAgent;
  readonly path: string;
}

export interface NotPulled {
  /** `skipped`: nothing went wrong, but there is nothing to write. */
  readonly outcome: 'skipped' | 'failed';
  readonly agent: ListedAgent;
  readonly reason: string;
}

export interface PullOptions {
  /** Whether files may be replaced. */
  readonly force?: boolean;
  /** Default: the latest. */
  readonly version?: string;
  readonly onProgress?: OnProgress;
}

const OUTCOMES = ['written', 'unchanged', 'kept', 'skipped', 'failed'] as const;

/** Rejects with a `PlatformError` or a `FileError`, and then has written nothing. */
export async function pullAgent(
  files: Files,
  platform: Platform,
  { id, path }: { id: string; path: string },
  { force, version }: PullOptions = {},
): Promise<Pulled> {
  const agent = await readRemote(platform, { id }, version);
  if (!force && (await files.kindOf(path))) {
    throw new FileError(path, 'It exists already, so nothing was written. --force replaces it.');
  }
  await files.write(path, agent.text);
  return { outcome: 'written', agent, path };
}

/** Gives each agent a file in the folder. Whatever is wrong with one, the others go on. */
export async function pullAgents(
  files: Files,
  platform: Platform,
  { agents, folder }: { agents: readonly ListedAgent[]; folder: string },
  { force = false, version, onProgress }: PullOptions = {},
): Promise<Pull[]> {
  const existing = await openFolder(files, folder);
  const pull = async (listed: ListedAgent): Promise<Pull> => {
    const agent = await readRemote(platform, listed, version);
    const path = files.resolve(folder, await fileNameFor(listed, existing));
    try {
      return { outcome: await save(files, path, agent.text, force), agent, path };
    } catch (error) {
      if (!(error instanceof FileError)) {
        throw error;
      }
      return { outcome: 'failed', agent, reason: error.message };
    }
  };
  return (await twoAtOnce(agents, pull, onProgress)).map(({ item, result }) => {
    if (!(result instanceof PlatformError)) {
      return result;
    }
    const outcome = result instanceof NothingToPull ? 'skipped' : 'failed';
    return { outcome, agent: item, reason: result.message };
  });
}

/** `5 agents: 3 written, 1 unchanged, 1 failed.` */
export function summaryOf(pulls: readonly Pull[]): string {
  const counts = OUTCOMES.flatMap((outcome) => {
    const { length } = pulls.filter((pull) => pull.outcome === outcome);
    return length === 0 ? [] : `${formatCount(length)} ${outcome}`;
  });
  return pulls.length === 0
    ? NO_AGENTS
    : `${counted(pulls.length, 'agent')}: ${counts.join(', ')}.`;
}

/** What the user should know of a pulled agent's text, and of the file that it went to. */
export function warningsOf({ text }: ReadableAgent, path?: string): string[] {
  const keys = secretsIn(text).length;
  const isServed =
    path === undefined || readAgentFile(text, { declared: isAgentFileName(path) }).isServed;
  const warnings = [
    // The user's own keys are part of the agent, so they are pulled with it.
    keys > 0 &&
      `The agent's tools or settings hold ${counted(keys, 'key')} in plain text. Do not commit the file as it is.`,
    !isServed && `Only a name that ends in ${AGENT_FILE_SUFFIX} tells this agent from other JSON.`,
  ];
  return warnings.filter((warning) => warning !== false);
}

async function save(
  files: Files,
  path: string,
  text: string,
  force: boolean,
): Promise<Pulled['outcome']> {
  if (await files.kindOf(path)) {
    const old = await files.read(path).catch(() => undefined);
    // Git may have checked it out with other line ends, and an editor may have added a mark.
    if (old?.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n') === text) {
      return 'unchanged';
    }
    if (!force) {
      return 'kept';
    }
  }
  await files.write(path, text);
  return 'written';
}
