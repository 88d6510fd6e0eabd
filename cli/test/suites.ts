import { existsSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import { isAgentFileName } from '../../core/dialects/detect';
import type { Agent } from '../../core/model/agent';
import type { Mode } from '../../core/scenarios/run-scenario';
import { Lines } from '../../core/syntax/lines';
import type { Span } from '../../core/syntax/span';
import {
  isTestFileName,
  recordingNameFor,
  TEST_FILE_SUFFIX,
  testFileNameFor,
} from '../../core/testfiles/file-names';
import { readRecordings } from '../../core/testfiles/read-recordings';
import { readTestFile } from '../../core/testfiles/read-test-file';
import type { Recording } from '../../core/testfiles/recording';
import type { Scenario, TestFile } from '../../core/testfiles/test-file';
import { describeFileError, FileError, mayHoldAgentAt, readAgentAt, readText } from '../files';
import { findFiles, isFolder, type FoundFile } from '../find-files';
import { regionOf, type Region } from '../reporters/locate';

/** A test file with all that it takes to run it. */
export interface Suite {
  readonly path: string;
  readonly file: TestFile;
  readonly agentPath: string;
  readonly agent: Agent;
  /** Those that the filter lets through. */
  readonly scenarios: readonly Scenario[];
  /** By the scenario's name. */
  readonly recordings: ReadonlyMap<string | undefined, Recording>;
  readonly locate: (span: Span) => Region;
}

/** A file that could not be read or written. */
export interface Fault {
  readonly path: string;
  readonly message: string;
  readonly region?: Region;
}

export interface FoundSuites {
  readonly suites: readonly Suite[];
  readonly faults: readonly Fault[];
  /** The folders without a test file, and the test files without a scenario. */
  readonly emptyPaths: readonly string[];
  /** What a folder holds that was left out, and why. */
  readonly skipped: readonly Fault[];
}

interface Selection {
  readonly filter: string | undefined;
  readonly mode: Mode;
}

/** Whatever is wrong with one file, the others go on. An agent's path stands for its test file. */
export function findSuites(paths: readonly string[], selection: Selection): FoundSuites {
  const targets = paths.map((path) => (isAgentPath(path) ? testFileNameFor(path) : path));
  const found = findFiles(targets, TEST_FILE_SUFFIX).map((file) => ({
    path: file.path,
    message: whySkipped(file, selection.mode),
  }));
  const read = found
    .filter(({ message }) => !message)
    .map(({ path }) => readSuite(path, selection));
  const suites = read.filter((each) => 'agent' in each);
  return {
    suites,
    faults: read.filter((each) => 'message' in each),
    skipped: found.flatMap(({ path, message }) => (message ? { path, message } : [])),
    emptyPaths: [
      ...targets.filter((path) => findFiles([path], TEST_FILE_SUFFIX).length === 0),
      ...suites.filter(({ file }) => file.scenarios.length === 0).map(({ path }) => path),
    ],
  };
}

export function readRecordingText(path: string): string | undefined {
  return existsSync(path) ? readText(path) : undefined;
}

/** An export keeps the name that it was downloaded with, and a test file may have any name too. */
function isAgentPath(path: string): boolean {
  if (isTestFileName(path) || !path.toLowerCase().endsWith('.json') || isFolder(path)) {
    return false;
  }
  try {
    return isAgentFileName(path) || mayHoldAgentAt(path);
  } catch {
    // Reading it as a test file will say what is wrong.
    return false;
  }
}

function whySkipped({ path, isNamed, isOutside }: FoundFile, mode: Mode): string | undefined {
  if (!isNamed && isFolder(path)) {
    return 'Not searched, since the folder cannot be read.';
  }
  return isOutside && mode === 'record'
    ? 'Not recorded, since a link leads to it out of the folder. Name it to record it.'
    : undefined;
}

function readSuite(path: string, { filter = '', mode }: Selection): Suite | Fault {
  let file: TestFile;
  try {
    file = readTestFile(readText(path));
  } catch (error) {
    return { path, message: describeFileError(error) };
  }
  const lines = new Lines(file.tree.text);
  const locate = (span: Span): Region => regionOf(lines, span);
  const [problem] = file.problems;
  if (problem || !file.agent) {
    const message = problem?.message ?? 'The file holds no JSON.';
    return { path, message, region: problem && locate(problem.span) };
  }
  const written = file.agent.value.replaceAll('\\', '/');
  const agentPath = isAbsolute(written) ? written : join(dirname(path), written);
  const scenarios = file.scenarios.filter(({ name }) =>
    (name?.value ?? '').toLowerCase().includes(filter.toLowerCase()),
  );
  try {
    const agent = readAgentAt(agentPath);
    const recordings = mode === 'live' ? [] : readRecordingsAt(recordingNameFor(path));
    const byName = new Map(recordings.map((recording) => [recording.name, recording]));
    return { path, file, agentPath, agent, scenarios, recordings: byName, locate };
  } catch (error) {
    if (error instanceof FileError) {
      return { path, message: error.message, region: locate(file.agent.span) };
    }
    throw error;
  }
}

function readRecordingsAt(path: string): readonly Recording[] {
  const recordings = readRecordings(readRecordingText(path));
  if ('reason' in recordings) {
    throw new FileError(path, recordings.reason);
  }
  return recordings;
}
