import { distinctGuarantees, type Guarantee } from '../model/guarantee';
import { isTestFileName, TEST_FILE_SUFFIX } from '../testfiles/file-names';
import { TEST_KEYS } from '../testfiles/keys';
import { guaranteesIn } from '../testfiles/read-guarantees';
import { readTestFile } from '../testfiles/read-test-file';
import type { TestFile } from '../testfiles/test-file';
import type { ReadableFiles } from './files';
import { findFiles } from './find-files';
import { isTestOf, type FoundTests } from './tests-of-agent';

/** Finds the guarantees of agents, in the test files beside each and in those given. It reads a file once. */
export class GuaranteeFinder {
  private readonly read = new Map<string, Promise<TestFile | undefined>>();
  private readonly listed = new Map<string, Promise<string[]>>();

  constructor(
    private readonly files: ReadableFiles,
    private readonly testPaths: readonly string[] = [],
  ) {}

  async of(agentPath: string): Promise<Guarantee[]> {
    return guaranteesAmong(await this.testsOf(agentPath));
  }

  /** The agent's test files that speak of guarantees, well formed or not. */
  async testsOf(agentPath: string): Promise<FoundTests[]> {
    const beside = await this.testsIn(this.files.resolve(agentPath, '..'));
    const found: FoundTests[] = [];
    for (const path of new Set([...this.testPaths, ...beside])) {
      const file = await this.fileAt(path);
      if (file && (await isTestOf(this.files, { path, file }, agentPath))) {
        found.push({ path, file });
      }
    }
    return found;
  }

  private testsIn(folder: string): Promise<string[]> {
    const list = async () => {
      const entries = await this.files.list(folder).catch(() => []);
      const names = entries.map(({ name }) => name).filter(isTestFileName);
      return names.sort().map((name) => this.files.resolve(folder, name));
    };
    const paths = this.listed.get(folder) ?? list();
    this.listed.set(folder, paths);
    return paths;
  }

  private fileAt(path: string): Promise<TestFile | undefined> {
    const parse = (text: string) => (mayHoldGuarantees(text) ? readTestFile(text) : undefined);
    const file = this.read.get(path) ?? this.files.read(path).then(parse, () => undefined);
    this.read.set(path, file);
    return file;
  }
}

/** The test files below the folders, for a finder that is to look further than beside each agent. */
export async function testPathsBelow(
  files: ReadableFiles,
  folders: readonly string[] = [],
): Promise<string[]> {
  return (await findFiles(files, folders, TEST_FILE_SUFFIX)).map(({ path }) => path);
}

export function guaranteesAmong(tests: readonly Pick<FoundTests, 'file'>[]): Guarantee[] {
  return distinctGuarantees(tests.flatMap(({ file }) => guaranteesIn(file)));
}

function mayHoldGuarantees(text: string): boolean {
  return text.includes(`"${TEST_KEYS.guarantees}"`);
}
