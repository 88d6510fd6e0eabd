import type { Config } from '../../config/config';
import { isBaselineFile, isConfigFile } from '../../config/config-finder';
import { readAgentFile, whyNothingToCheck, type AgentFile } from '../../dialects/agent-file';
import { isAgentFileName, mayHoldAgent } from '../../dialects/detect';
import { fixAll, type FixedFile } from '../../features/fixes/fix-all';
import { withBreaches } from '../../features/guarantees/findings';
import { checkTestFile } from '../../features/tests/check';
import type { Guarantee } from '../../model/guarantee';
import { checkFileFully } from '../../rules/check-file';
import type { Refusal } from '../../syntax/refusal';
import { agentUriOf } from '../../testfiles/agent-uri';
import { isTestFileName } from '../../testfiles/file-names';
import { readTestFile } from '../../testfiles/read-test-file';
import { Configs } from '../configs';
import type { Failure } from '../failure';
import { FileError, reasonOf, type Files } from '../files';
import { findFiles, type FoundFile } from '../find-files';
import { guaranteesAmong, GuaranteeFinder, testPathsBelow } from '../guarantee-finder';
import { applyBaselines, type BaselineOptions } from './apply-baselines';
import { whatWasLeftOut } from './left-out';
import type { CheckedFile, Outcome } from './outcome';

export interface CheckOptions extends BaselineOptions {
  /** Whether to write the fixes that leave nothing to choose. */
  readonly fix?: boolean;
  /** Where else guarantees are sought, besides among the paths and beside each agent. */
  readonly testFolders?: readonly string[];
}

const NOT_FIXED = 'Not fixed, since a link leads to it out of the folder. Name it to fix it.';

/** Checks the files, and those in the folders. Whatever goes wrong with one, the others go on. */
export async function checkPaths(
  files: Files,
  paths: readonly string[],
  options: CheckOptions = {},
): Promise<Outcome> {
  const found = await findFiles(files, paths, '.json');
  const guarantees = new GuaranteeFinder(files, [
    ...found.map(({ path }) => path).filter(isTestFileName),
    ...(await testPathsBelow(files, options.testFolders)),
  ]);
  const check = new Check(files, found, guarantees, options);
  return applyBaselines(files, paths, await check.run(paths), options);
}

class Check {
  private readonly configs: Configs;
  /** The real URIs of all that was found. */
  private identities: Promise<ReadonlySet<string>> | undefined;
  private readonly checked: CheckedFile[] = [];
  private readonly failures: Failure[] = [];
  private readonly notes: Failure[] = [];
  private readonly ignored: string[] = [];

  constructor(
    private readonly files: Files,
    private readonly found: readonly FoundFile[],
    private readonly guarantees: GuaranteeFinder,
    private readonly options: CheckOptions,
  ) {
    this.configs = new Configs(files);
  }

  async run(paths: readonly string[]): Promise<Outcome> {
    const { files, checked, notes, ignored } = this;
    for (const found of this.found) {
      await this.visit(found).catch((error: unknown) => {
        this.failures.push({ path: found.path, reason: reasonOf(error) });
      });
    }
    const failures = [...this.configs.failures(), ...this.failures];
    const attempted = [...checked, ...failures, ...notes].map(({ path }) => path);
    const leftOut = await whatWasLeftOut(files, paths, { attempted, ignored });
    return { files: checked, failures, notes: [...notes, ...leftOut] };
  }

  private async visit(found: FoundFile): Promise<void> {
    const { path } = found;
    const uri = this.files.uriOf(path);
    const { config, isIgnored, source } = await this.configs.of(path);
    // A hook that passes every changed file also passes the config, which has just been read.
    if ((isConfigFile(uri) && source?.uri.path === uri.path) || isBaselineFile(uri)) {
      return;
    }
    if (isIgnored) {
      this.ignored.push(path);
    } else if (isTestFileName(path)) {
      await this.checkTests(path, config);
    } else {
      // The wrong part of a config may be the very one that protects this file.
      const mayFix = this.options.fix === true && !source?.problems.length;
      await this.checkAgent(found, config, mayFix);
    }
  }

  /** No fix of a test is automatic. */
  private async checkTests(path: string, config: Config): Promise<void> {
    const { files } = this;
    const text = await files.read(path);
    const file = readTestFile(text);
    const agentUri = agentUriOf(files.uriOf(path), file);
    const agentPath = agentUri && files.pathOf(agentUri);
    const ofAgent = agentPath === undefined ? undefined : await this.readTested(agentPath);
    const findings = checkTestFile(file, {
      agentFile: ofAgent?.file,
      inputs: ofAgent?.config.inputs,
      levels: config.rules,
      isAgentChecked:
        agentPath !== undefined && file.guarantees.length > 0 && (await this.isChecked(agentPath)),
    });
    this.checked.push({ path, text, findings, fixes: [] });
  }

  private async isChecked(path: string): Promise<boolean> {
    const identityOf = async (each: string) => (await this.files.realUriOf(each)).toString();
    this.identities ??= Promise.all(this.found.map((each) => identityOf(each.path))).then(
      (all) => new Set(all),
    );
    const isFound = (await this.identities).has(await identityOf(path));
    return isFound && !(await this.configs.of(path)).isIgnored;
  }

  /** One that cannot be read is named, unless its own file is checked and says so there. */
  private async guaranteesOf(agentPath: string): Promise<Guarantee[]> {
    const tests = await this.guarantees.testsOf(agentPath);
    for (const { path, file } of tests) {
      const [problem] = [file, ...file.guarantees].flatMap(({ problems }) => problems);
      if (problem && !(await this.isChecked(path))) {
        this.notes.push({ path, reason: `Some guarantees may be unchecked. ${problem.message}` });
      }
    }
    return guaranteesAmong(tests);
  }

  private async readTested(path: string): Promise<{ file: AgentFile | Refusal; config: Config }> {
    const file = await this.files.read(path).then(readAgentFile, (error: unknown) => ({
      reason: reasonOf(error),
    }));
    return { file, config: (await this.configs.of(path)).config };
  }

  private async checkAgent(found: FoundFile, config: Config, mayFix: boolean): Promise<void> {
    const { path } = found;
    const read = await this.readIfOurs(found);
    if (!read) {
      return;
    }
    const fixed = mayFix ? await this.writeFixes(found, read, config) : undefined;
    const file = fixed ? readAgentFile(fixed.text, { declared: isAgentFileName(path) }) : read;
    const guarantees = await this.guaranteesOf(path);
    const findings = withBreaches(await checkFileFully(file, config), file, guarantees, config);
    this.checked.push({ path, text: file.tree.text, findings, fixes: fixed?.titles ?? [] });
  }

  /** Nothing for the unrelated JSON that a folder may hold. */
  private async readIfOurs({ path, isNamed }: FoundFile): Promise<AgentFile | undefined> {
    const declared = isAgentFileName(path);
    const isExpected = isNamed || declared;
    const text = await (isExpected ? this.files.read(path) : this.readIfPromising(path));
    if (text === undefined) {
      return undefined;
    }
    const file = readAgentFile(text, { declared });
    const reason = whyNothingToCheck(file);
    if (reason && (isExpected || file.tree.refusal)) {
      throw new FileError(path, reason);
    }
    return reason ? undefined : file;
  }

  /** Nothing declares this file to be an agent, so it is no failure if it cannot be read. */
  private async readIfPromising(path: string): Promise<string | undefined> {
    try {
      return (await this.files.scan(path, mayHoldAgent)) ? await this.files.read(path) : undefined;
    } catch (error) {
      const reason = `Not checked, though it may hold an agent. ${reasonOf(error)}`;
      this.notes.push({ path, reason });
      return undefined;
    }
  }

  /** Gives nothing if the file stays as it was. */
  private async writeFixes(
    { path, isOutside }: FoundFile,
    file: AgentFile,
    config: Config,
  ): Promise<FixedFile | undefined> {
    const fixed = fixAll(file, config);
    if (fixed.titles.length === 0) {
      return undefined;
    }
    if (isOutside) {
      this.notes.push({ path, reason: NOT_FIXED });
      return undefined;
    }
    try {
      await this.files.write(path, fixed.text);
      return fixed;
    } catch (error) {
      this.failures.push({ path, reason: `The fixes were not written. ${reasonOf(error)}` });
      return undefined;
    }
  }
}
