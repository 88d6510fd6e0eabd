import { isAgentFileName, mayHoldAgent } from '../../dialects/detect';
import type { Mode } from '../../scenarios/run-scenario';
import { quote } from '../../syntax/wording';
import { isTestFileName, TEST_FILE_SUFFIX, testFileNameFor } from '../../testfiles/file-names';
import { readTestFile } from '../../testfiles/read-test-file';
import type { TestFile } from '../../testfiles/test-file';
import { testsAround } from '../edit/tests-around';
import { reasonOf, type Files } from '../files';
import { findFiles, isFolder, type FoundFile } from '../find-files';
import { nameOfWritten } from './guarantees';
import { loadSuite, type Fault, type Suite } from './suite';

export interface FoundSuites {
  readonly suites: readonly Suite[];
  readonly faults: readonly Fault[];
  /** The folders without a test file, and the test files without a scenario or a guarantee. */
  readonly emptyPaths: readonly string[];
  /** What a folder or an agent has that was left out, and why. */
  readonly skipped: readonly Fault[];
}

interface Selection {
  /** What the name of a scenario or a guarantee must hold, in any letter case. */
  readonly filter?: string;
  readonly mode: Mode;
}

/** What a path that someone gave stands for. */
interface Meaning {
  readonly targets: readonly string[];
  /** An agent's test files that are not among the targets. */
  readonly others?: readonly string[];
  readonly fault?: Fault;
}

const NOT_BESIDE = 'Not run, though it tests the same agent. Name it, or its folder, to run it.';

/** Whatever is wrong with one file, the others go on. */
export async function findSuites(
  files: Files,
  paths: readonly string[],
  selection: Selection,
): Promise<FoundSuites> {
  const meanings = await Promise.all(paths.map((path) => meaningOf(files, path)));
  const targets = meanings.flatMap((each) => each.targets);
  const testFiles = await findFiles(files, targets, TEST_FILE_SUFFIX);
  const read: (Suite | Fault)[] = meanings.flatMap(({ fault }) => fault ?? []);
  const skipped: Fault[] = meanings
    .flatMap(({ others = [] }) => others)
    .filter((other) => !testFiles.some(({ path }) => isSamePath(files, path, other)))
    .map((path) => ({ path, message: NOT_BESIDE }));
  for (const found of testFiles) {
    const message = await whySkipped(files, found, selection.mode);
    if (message) {
      skipped.push({ path: found.path, message });
    } else {
      read.push(await readSuite(files, found.path, selection));
    }
  }
  const suites = read.filter((each) => 'agent' in each);
  const below = await Promise.all(
    targets.map((path) => findFiles(files, [path], TEST_FILE_SUFFIX)),
  );
  return {
    suites,
    faults: read.filter((each) => 'message' in each),
    skipped,
    emptyPaths: [
      ...targets.filter((_, index) => below[index]?.length === 0),
      ...suites
        .filter(({ file }) => file.scenarios.length + file.guarantees.length === 0)
        .map(({ path }) => path),
    ],
  };
}

/** A run of nothing must not look like a pass. */
export function whyNothingToRun(
  { suites, faults }: Pick<FoundSuites, 'suites' | 'faults'>,
  paths: readonly string[],
  filter: string | undefined,
): string | undefined {
  const hasWork = suites.some(
    ({ scenarios, guarantees }) => scenarios.length + guarantees.length > 0,
  );
  if (hasWork || faults.length > 0) {
    return undefined;
  }
  return filter !== undefined && suites.length > 0
    ? `No scenario's name holds ${quote(filter)}.`
    : `No scenarios were found in ${paths.join(', ')}. They go in a file named *${TEST_FILE_SUFFIX}.`;
}

/** An agent stands for the test file that is named after it or, if there is none, for all of its own. */
async function meaningOf(files: Files, path: string): Promise<Meaning> {
  if (!(await isAgentPath(files, path))) {
    return { targets: [path] };
  }
  const usual = testFileNameFor(path);
  const own = (await testsAround(files, path)).found.map((each) => each.path);
  if ((await files.kindOf(usual)) || !(await files.kindOf(path))) {
    return { targets: [usual], others: own };
  }
  const message = `No test file of ${path} was found. "agent-json draft" writes the first scenarios.`;
  return own.length > 0 ? { targets: own } : { targets: [], fault: { path: usual, message } };
}

function isSamePath({ uriOf }: Files, one: string, other: string): boolean {
  return uriOf(one).toString() === uriOf(other).toString();
}

/** An export keeps the name that it was downloaded with, and a test file may have any name too. */
async function isAgentPath(files: Files, path: string): Promise<boolean> {
  const isJson = path.toLowerCase().endsWith('.json');
  if (isTestFileName(path) || !isJson || (await isFolder(files, path))) {
    return false;
  }
  // Reading it as a test file will say what is wrong.
  return isAgentFileName(path) || files.scan(path, mayHoldAgent).catch(() => false);
}

async function whySkipped(
  files: Files,
  { path, isNamed, isOutside }: FoundFile,
  mode: Mode,
): Promise<string | undefined> {
  if (!isNamed && (await isFolder(files, path))) {
    return 'Not searched, since the folder cannot be read.';
  }
  return isOutside && mode === 'record'
    ? 'Not recorded, since a link leads to it out of the folder. Name it to record it.'
    : undefined;
}

async function readSuite(
  files: Files,
  path: string,
  { filter = '', mode }: Selection,
): Promise<Suite | Fault> {
  let file: TestFile;
  try {
    file = readTestFile(await files.read(path));
  } catch (error) {
    return { path, message: reasonOf(error) };
  }
  const isWanted = (name = '') => name.toLowerCase().includes(filter.toLowerCase());
  const scenarios = file.scenarios.filter(({ name }) => isWanted(name?.value));
  const guarantees = file.guarantees.filter((each) => isWanted(nameOfWritten(file, each)));
  return loadSuite(files, { path, file, scenarios, guarantees }, mode);
}
