import { Utils } from 'vscode-uri';
import { readAgentFile } from '../../dialects/agent-file';
import type { Conversion } from '../../features/convert/conversion';
import { nameOfGuarantee } from '../../guarantees/wording';
import type { Agent } from '../../model/agent';
import { carryTestFile, hasGuessedPath } from '../../scenarios/convert/carry-test-file';
import { walkThroughFlow, type Walk } from '../../scenarios/convert/walk';
import {
  isTestFileName,
  recordingNameFor,
  TEST_FILE_SUFFIX,
  testFileNameFor,
} from '../../testfiles/file-names';
import { readTestFile } from '../../testfiles/read-test-file';
import { scenarioNames, type TestFile } from '../../testfiles/test-file';
import { withRecordings } from '../../testfiles/write-recordings';
import type { Files } from '../files';
import { testsOfAgent } from '../tests-of-agent';
import { outcomeOnPaper, type GuaranteeResult } from '../tests/guarantees';
import { loadSuite, type Suite } from '../tests/suite';

export interface NewFile {
  readonly path: string;
  readonly text: string;
}

export interface ScenarioProof {
  readonly name: string;
  readonly outcome: Walk['outcome'];
  /** The first in which it parts. */
  readonly turn?: number;
  readonly reason?: string;
}

/** A guarantee's status in the source, and all that is known of it in the flow. */
export interface GuaranteeProof extends Pick<
  GuaranteeResult,
  'name' | 'status' | 'message' | 'route'
> {
  readonly before: GuaranteeResult['status'];
}

/** What became of one test file of the source. */
export interface Proof {
  readonly from: string;
  /** Absent if it was not carried over, and `reason` then says why. */
  readonly to?: string;
  readonly reason?: string;
  readonly scenarios: readonly ScenarioProof[];
  readonly guarantees: readonly GuaranteeProof[];
}

export interface CarriedTests {
  readonly proof: Proof;
  readonly newFiles: readonly NewFile[];
}

const GUESSED_PATH =
  "Its path assumes that the caller's first line does not move the call past the starting state.";

/** Each test file of the agent in its folder, as it would be beside `out`. Nothing is written. */
export async function carryTests(
  files: Files,
  { path, out }: { readonly path: string; readonly out: string },
  conversion: Conversion,
): Promise<CarriedTests[]> {
  const folder = files.resolve(path, '..');
  const names = (await files.list(folder)).map(({ name }) => name).filter(isTestFileName);
  const candidates = names.map((name) => files.resolve(folder, name));
  const { tests, unreadable } = await testsOfAgent(files, path, candidates);
  const carried = unreadable.map((from) => notCarried(from, 'It cannot be read.'));
  for (const { path: from, file } of tests) {
    const suite = await loadSuite(files, { path: from, file, scenarios: file.scenarios }, 'replay');
    const name = nameOf(files, from);
    const isMain = tests.length === 1 || name === testFileNameFor(nameOf(files, path));
    const ownName = testFileNameFor(nameOf(files, out));
    const newName = isMain ? ownName : `${ownName.slice(0, -TEST_FILE_SUFFIX.length)}.${name}`;
    const to = files.resolve(files.resolve(out, '..'), newName);
    carried.push(
      'message' in suite
        ? notCarried(from, suite.message)
        : await carrySuite(suite, { to, agentPath: `./${nameOf(files, out)}` }, conversion),
    );
  }
  return carried;
}

async function carrySuite(
  { path, file, agent, recordings }: Suite,
  { to, agentPath }: { readonly to: string; readonly agentPath: string },
  { flow: flowText, correspondence }: Conversion,
): Promise<CarriedTests> {
  const text = carryTestFile(file, agentPath, correspondence, recordings);
  const flow = readAgentFile(flowText).agent;
  const newFile = readTestFile(text);
  const carried = newFile.scenarios;
  const scenarios: ScenarioProof[] = [];
  const converted = [];
  for (const [index, scenario] of file.scenarios.entries()) {
    const [name, inFlow] = [scenario.name?.value ?? '', carried[index]];
    if (!flow || !inFlow) {
      throw new Error('The converted files cannot be read back.');
    }
    const recording = recordings.get(name);
    const sides = [
      { agent, scenario },
      { agent: flow, scenario: inFlow },
    ] as const;
    const walk = await walkThroughFlow(...sides, correspondence, recording);
    if (walk.outcome === 'same') {
      converted.push(walk.recording);
      scenarios.push({ name, outcome: walk.outcome });
    } else {
      const isGuess = hasGuessedPath(scenario, correspondence, recording);
      scenarios.push({
        name,
        ...walk,
        ...(isGuess && { reason: `${walk.reason} ${GUESSED_PATH}` }),
      });
    }
  }
  // Even with none, so that no recording of an earlier conversion stays beside the new tests.
  const recorded = withRecordings(undefined, converted, { names: scenarioNames(carried) });
  const recordingFile =
    typeof recorded === 'string' ? [{ path: recordingNameFor(to), text: recorded }] : [];
  const guarantees = flow ? proveAgain({ agent, file }, { agent: flow, file: newFile }) : [];
  return {
    proof: { from: path, to, scenarios, guarantees },
    newFiles: [{ path: to, text }, ...recordingFile],
  };
}

interface Side {
  readonly agent: Agent;
  readonly file: TestFile;
}

function proveAgain(source: Side, flow: Side): GuaranteeProof[] {
  return source.file.guarantees.flatMap(({ guarantee }, index) => {
    const carried = flow.file.guarantees[index]?.guarantee;
    if (!guarantee || !carried) {
      return [];
    }
    return {
      name: nameOfGuarantee(source.agent, guarantee),
      before: outcomeOnPaper(source.agent, guarantee).status,
      ...outcomeOnPaper(flow.agent, carried),
    };
  });
}

function notCarried(from: string, reason: string): CarriedTests {
  return { proof: { from, reason, scenarios: [], guarantees: [] }, newFiles: [] };
}

function nameOf(files: Files, path: string): string {
  return Utils.basename(files.uriOf(path));
}
