import { FileError, type Files } from '../core/api/files';
import { readAgentFile, soundAgentOf, type AgentFile } from '../core/dialects/agent-file';
import { isAgentFileName, mayHoldAgent } from '../core/dialects/detect';
import type { Agent } from '../core/model/agent';
import { describeFileError } from '../disk/errors';
import * as disk from '../disk/files';
import { secrets } from './terminal';

export { describeFileError, FileError };
export { replaceFile } from '../disk/files';

/** The disk. Each secret that is read from it is masked in all output from then on. */
export const files: Files = {
  ...disk.diskFiles,
  read: (path) => disk.diskFiles.read(path).then(withSecretsLearnt),
};

export function withSecretsLearnt(text: string): string {
  secrets.learn(text);
  return text;
}

export function readText(path: string): string {
  return learnText(path, () => disk.readText(path));
}

function learnText(name: string, read: () => string): string {
  try {
    const text = read();
    secrets.learn(text);
    return text;
  } catch (error) {
    throw new FileError(name, describeFileError(error));
  }
}

export function mayHoldAgentAt(path: string): boolean {
  return disk.scan(path, mayHoldAgent);
}

export function readAgentFileAt(path: string): AgentFile {
  return readAgentFile(readText(path), { declared: isAgentFileName(path) });
}

/** The agent in the file, or a usage error that says why there is none to work with. */
export function readAgentAt(path: string): Agent {
  const agent = soundAgentOf(readAgentFileAt(path));
  if ('reason' in agent) {
    throw new FileError(path, agent.reason);
  }
  return agent;
}
