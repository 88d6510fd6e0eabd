import { soundAgentOf } from '../../dialects/agent-file';
import type { Agent } from '../../model/agent';
import type { AgentMocks } from '../../scenarios/mocks';
import type { Mode } from '../../scenarios/run-scenario';
import { Lines } from '../../syntax/lines';
import type { Span } from '../../syntax/span';
import type { Recording } from '../../testfiles/recording';
import type { Scenario, TestFile, WrittenGuarantee } from '../../testfiles/test-file';
import { FileError, type Files } from '../files';
import { readAgentFileAt } from '../read-agent';
import { regionOf, type Region } from '../region';
import { agentMocksOf } from './agent-mocks';
import { recordingsOf } from './recordings';

/** A test file with all that it takes to run it. */
export interface Suite {
  readonly path: string;
  readonly file: TestFile;
  readonly agentPath: string;
  readonly agentText: string;
  readonly agent: Agent;
  readonly agentMocks: AgentMocks;
  /** Those that are to run. */
  readonly scenarios: readonly Scenario[];
  /** Those that are to be reported. All of the agent's are watched. */
  readonly guarantees: readonly WrittenGuarantee[];
  /** By the scenario's name. */
  readonly recordings: ReadonlyMap<string | undefined, Recording>;
  readonly locate: (span: Span) => Region;
}

/** A file that could not be read or written. */
export interface Fault {
  readonly path: string;
  readonly message: string;
  readonly region?: Region;
  /** What is wrong with another file that it needs. */
  readonly cause?: FileError;
}

/** Reads the agent of a test file and, unless the run is live, its recordings. */
export async function loadSuite(
  files: Files,
  {
    path,
    file,
    scenarios,
    guarantees = [],
  }: Pick<Suite, 'path' | 'file' | 'scenarios'> & Partial<Pick<Suite, 'guarantees'>>,
  mode: Mode,
): Promise<Suite | Fault> {
  const lines = new Lines(file.tree.text);
  const locate = (span: Span): Region => regionOf(lines, span);
  const [problem] = file.problems;
  if (problem || !file.agent) {
    const message = problem?.message ?? 'The file holds no JSON.';
    return { path, message, region: problem && locate(problem.span) };
  }
  const written = file.agent.value.replaceAll('\\', '/');
  const agentPath = files.resolve(files.resolve(path, '..'), written);
  try {
    const agentFile = await readAgentFileAt(files, agentPath);
    const agent = soundAgentOf(agentFile);
    if ('reason' in agent) {
      throw new FileError(agentPath, agent.reason);
    }
    const recordings =
      mode === 'live' ? new Map<string, Recording>() : await recordingsOf(files, path);
    const agentText = agentFile.tree.text;
    const agentMocks = await agentMocksOf(files, agentPath);
    return {
      path,
      file,
      agentPath,
      agentText,
      agent,
      agentMocks,
      scenarios,
      guarantees,
      recordings,
      locate,
    };
  } catch (error) {
    if (error instanceof FileError) {
      return { path, message: error.message, region: locate(file.agent.span), cause: error };
    }
    throw error;
  }
}
