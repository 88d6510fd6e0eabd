import { readAgentFile, soundAgentOf, type AgentFile } from '../dialects/agent-file';
import { isAgentFileName } from '../dialects/detect';
import type { Agent } from '../model/agent';
import { FileError, type ReadableFiles } from './files';

export async function readAgentFileAt(files: ReadableFiles, path: string): Promise<AgentFile> {
  const declared = isAgentFileName(files.uriOf(path).path);
  return readAgentFile(await files.read(path), { declared });
}

/** The agent in the file, or a `FileError` that says why there is none to work with. */
export async function readAgentAt(files: ReadableFiles, path: string): Promise<Agent> {
  return soundAgentAt(path, await readAgentFileAt(files, path));
}

/** The same, of a file that has been read. */
export function soundAgentAt(path: string, file: AgentFile): Agent {
  const agent = soundAgentOf(file);
  if ('reason' in agent) {
    throw new FileError(path, agent.reason);
  }
  return agent;
}
