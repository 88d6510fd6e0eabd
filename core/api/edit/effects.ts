import { bySeverity, type Config, type Severity } from '../../config/config';
import { comparisonOf } from '../../features/diff/agent-diff';
import { findingChanges, type Version } from '../../features/diff/consequences';
import { pairBy } from '../../features/diff/pairing';
import { checkTestFile } from '../../features/tests/check';
import { readTestFile } from '../../testfiles/read-test-file';
import { Configs } from '../configs';
import { describeFailure } from '../failure';
import type { ReadableFiles } from '../files';
import type { FoundTests } from '../tests-of-agent';
import { judgeOnPaper, type GuaranteeResult } from '../tests/guarantees';
import type { TestsAround } from './tests-around';
import type { Rewrite } from './write-together';

/** What follows from an edit, in the agent and in its tests. */
export interface Effects {
  readonly findings: {
    readonly gained: readonly ChangedFinding[];
    readonly lost: readonly ChangedFinding[];
  };
  /** Those whose standing differs. */
  readonly guarantees: readonly ChangedGuarantee[];
  /** How many stand as they did. */
  readonly unchangedGuarantees: number;
  /** What could not be looked at. */
  readonly notes: readonly string[];
}

export interface ChangedFinding {
  readonly file: string;
  /** A state's name or a node's id. */
  readonly state?: string;
  /** What people call that node. */
  readonly label?: string;
  readonly rule: string;
  readonly severity: Severity;
  readonly message: string;
}

export interface ChangedGuarantee {
  readonly file: string;
  readonly name: string;
  readonly from: GuaranteeResult['status'];
  readonly to: GuaranteeResult['status'];
  readonly message: string;
}

interface Before extends Version {
  readonly path: string;
  readonly tests: TestsAround;
}

interface Outcome {
  readonly after: Version;
  readonly rewrites: readonly Rewrite[];
  readonly isRename?: boolean;
}

export async function effectsOf(
  files: ReadableFiles,
  before: Before,
  { after, rewrites, isRename }: Outcome,
): Promise<Effects> {
  const configs = new Configs(files);
  const { config } = await configs.of(before.path);
  const findings = [await findingsInAgent(before, after, config)];
  const standings: ChangedGuarantee[] = [];
  for (const old of before.tests.found) {
    const { path } = old;
    const text = rewrites.find((each) => each.path === path)?.after;
    const current = text === undefined ? old : { path, file: readTestFile(text) };
    const ofTests = { inputs: config.inputs, rules: (await configs.of(path)).config.rules };
    const { added, removed } = pairBy(
      findingsInTests(old, before, ofTests),
      findingsInTests(current, after, ofTests),
      // Advice on a wrong name lists the right ones, which an edit may change.
      ({ rule, subject }) => `${rule} ${subject}`,
    );
    findings.push({ gained: added.map(findingOf), lost: removed.map(findingOf) });
    const was = judgeOnPaper(old.file, before.agent, config.inputs);
    standings.push(
      ...judgeOnPaper(current.file, after.agent, config.inputs).map(
        ({ name, status: to, message }, index) => {
          return { file: path, name, from: was[index]?.status ?? to, to, message };
        },
      ),
    );
  }
  const all = {
    gained: findings.flatMap(({ gained }) => gained).sort(bySeverity),
    lost: findings.flatMap(({ lost }) => lost).sort(bySeverity),
  };
  const guarantees = standings.filter(({ from, to }) => from !== to);
  return {
    findings: isRename ? withoutReworded(all) : all,
    guarantees,
    unchangedGuarantees: standings.length - guarantees.length,
    notes: [...configs.failures().map(describeFailure), ...before.tests.found.flatMap(faultOf)],
  };
}

async function findingsInAgent(
  before: Before,
  after: Version,
  config: Config,
): Promise<Effects['findings']> {
  const { newName, labels } = comparisonOf(before, after);
  const changes = await findingChanges(before, after, newName, config, []);
  const ofKind = (kind: 'finding-added' | 'finding-removed'): ChangedFinding[] =>
    changes.flatMap((change) => {
      if (change.kind !== kind) {
        return [];
      }
      const { state, rule, severity, message } = change;
      return { file: before.path, state, label: labels.ofStage(state), rule, severity, message };
    });
  return { gained: ofKind('finding-added'), lost: ofKind('finding-removed') };
}

function findingsInTests(
  { path, file }: FoundTests,
  { file: agentFile }: Version,
  { inputs, rules: levels }: Pick<Config, 'inputs' | 'rules'>,
) {
  return checkTestFile(file, { agentFile, inputs, levels, isAgentChecked: true }).map(
    ({ rule, severity, message, span }) => ({
      rule,
      subject: file.tree.text.slice(span.start, span.end),
      finding: { file: path, rule, severity, message },
    }),
  );
}

function findingOf({ finding }: { readonly finding: ChangedFinding }): ChangedFinding {
  return finding;
}

function withoutReworded({ gained, lost }: Effects['findings']): Effects['findings'] {
  const placeOf = ({ file, state, rule }: ChangedFinding) => JSON.stringify([file, state, rule]);
  const { added, removed } = pairBy(lost, gained, placeOf);
  return { gained: added, lost: removed };
}

function faultOf({ path, file }: FoundTests): string[] {
  const [problem] = file.problems;
  return problem ? [`${path} may not have been checked in full. ${problem.message}`] : [];
}
