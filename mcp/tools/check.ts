import { baselineNotes } from '../../core/api/check/baseline-notes';
import { checkPaths } from '../../core/api/check/check-paths';
import { locate, type LocatedFinding } from '../../core/api/check/locate';
import { countOf, type CheckedFile } from '../../core/api/check/outcome';
import { describeFailure } from '../../core/api/failure';
import { FileError, type Files } from '../../core/api/files';
import { findStage } from '../../core/api/find-stage';
import { nearestFile } from '../../core/api/nearest-file';
import { readAgentAt } from '../../core/api/read-agent';
import { bySeverity, CONFIG_FILE_NAME, SEVERITIES } from '../../core/config/config';
import { readAgentFile } from '../../core/dialects/agent-file';
import { distinctTitle } from '../../core/features/output/stage-words';
import { KNOWN_RULES } from '../../core/features/tests/rules';
import { stageAt } from '../../core/model/stages';
import { nearestName } from '../../core/syntax/nearest-name';
import { printable } from '../../core/syntax/printable';
import { touches } from '../../core/syntax/span';
import { counted, quote } from '../../core/syntax/wording';
import { TEST_FOLDERS } from '../project';
import * as z from '../sdk';
import { defineTool, READS } from '../tool';

const MOST_OF_ONE_RULE = 5;
const NO_CONFIG_NOTE = `Note: No ${CONFIG_FILE_NAME} applies. A config, a baseline or tests above the project's folder are not read.`;

export const check = defineTool({
  name: 'check',
  title: 'Check agents',
  description:
    'Find the voice agents and their test files, and report what is wrong with them, the gravest first. An error means that the platform refuses the file, or that a guarantee is broken. A warning means that calls will likely go wrong. Run it after any edit by hand.',
  input: z.strictObject({
    file: z
      .string()
      .min(1)
      .optional()
      .describe('An agent, a test file or a folder. Default: the whole project.'),
    state: z.string().optional().describe('Only the findings in this state or node of the agent.'),
    rule: z.string().optional().describe('Only the findings of this rule, and all of them.'),
  }),
  annotations: READS,
  wayToRest: 'Narrow it with "file", "state" or "rule".',
  async run({ file: path = '.', state, rule }, { files }) {
    if (rule !== undefined) {
      refuseUnknown(rule);
    }
    const stage =
      state === undefined
        ? undefined
        : findStage({ path, agent: await readAgentAt(files, path) }, state);
    const outcome = await checkPaths(files, [path], { testFolders: TEST_FOLDERS });
    const { failures, notes, baselines = [] } = outcome;
    const [failure] = failures;
    if (failure && outcome.files.length === 0 && failures.length === 1) {
      throw new FileError(failure.path, failure.reason);
    }
    const findings = outcome.files
      .flatMap(placedFindings)
      .filter((each) => rule === undefined || each.rule === rule)
      .filter(({ span }) => !stage || touches(stage.node.span, span.start))
      .sort(bySeverity);
    const isNarrowed = stage !== undefined || rule !== undefined;
    const isListed = (file: CheckedFile): boolean =>
      rule === undefined || file.findings.some((each) => each.rule === rule);
    return [
      ...outcome.files.filter(isListed).map(summaryOf),
      ...[...failures, ...notes, ...baselines.flatMap(baselineNotes)].map(describeFailure),
      ...((await mayMissConfig(files, outcome.files)) ? [NO_CONFIG_NOTE] : []),
      ...(isNarrowed ? [`Found ${counted(findings.length, 'such finding')}.`] : []),
      ...findingLines(findings, isNarrowed ? Infinity : MOST_OF_ONE_RULE),
    ].map(printable);
  },
});

interface PlacedFinding extends LocatedFinding {
  readonly stage: string | undefined;
}

/** A rule that does not exist would look like one that nothing breaks. */
function refuseUnknown(rule: string): void {
  const ids = KNOWN_RULES.map(({ id }) => id);
  if (!ids.includes(rule)) {
    const nearest = nearestName(rule, ids);
    const advice = nearest ? `Did you mean ${quote(nearest)}?` : 'Each finding names its rule.';
    throw new Error(`There is no rule ${quote(rule)}. ${advice}`);
  }
}

/** What is above the root cannot be looked at. Above a repository, nothing is to be expected. */
async function mayMissConfig(files: Files, checked: readonly CheckedFile[]): Promise<boolean> {
  if (await files.kindOf('.git')) {
    return false;
  }
  const configs = await Promise.all(
    checked.map(({ path }) => nearestFile(files, files.uriOf(path), CONFIG_FILE_NAME)),
  );
  return configs.includes(undefined);
}

function summaryOf(file: CheckedFile): string {
  const counts = SEVERITIES.filter((severity) => countOf(severity, [file]) > 0).map((severity) =>
    counted(countOf(severity, [file]), severity),
  );
  return `${file.path}: ${counts.join(', ') || 'no findings'}`;
}

function placedFindings(file: CheckedFile): PlacedFinding[] {
  const { agent } = readAgentFile(file.findings.length > 0 ? file.text : '');
  return locate(file).map((finding) => {
    const stage = agent && stageAt(agent, finding.span.start);
    return { ...finding, stage: stage && distinctTitle(agent, stage) };
  });
}

/** One rule that fires a hundred times must not crowd out the others. */
function findingLines(findings: readonly PlacedFinding[], mostOfOneRule: number): string[] {
  const seen = new Map<string, number>();
  const lines = findings.flatMap(({ path, region, severity, rule, stage, message }) => {
    const count = (seen.get(rule) ?? 0) + 1;
    seen.set(rule, count);
    const within = stage ? ` in ${quote(stage)}` : '';
    const line = `${path}:${region.line}:${region.column} ${severity} ${rule}${within}: ${message}`;
    return count > mostOfOneRule ? [] : line;
  });
  const leftOut = [...seen]
    .filter(([, count]) => count > mostOfOneRule)
    .map(([rule, count]) => `${count - mostOfOneRule} more of ${rule}`);
  const note = `Left out: ${leftOut.join(', ')}. Give "rule" to see them.`;
  return [...(leftOut.length > 0 ? [note] : []), ...lines];
}
