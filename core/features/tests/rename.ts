import { readAgentFile, type AgentFile } from '../../dialects/agent-file';
import type { Agent } from '../../model/agent';
import { nounFor } from '../../symbols/identity';
import { objectsAt, stringAt } from '../../syntax/json-node';
import { contentSpan, escapeContent, type JsonString } from '../../syntax/json-string';
import { isIntact, parseJson, type JsonTree } from '../../syntax/json-tree';
import { Lines } from '../../syntax/lines';
import type { Refusal } from '../../syntax/refusal';
import { syntaxProblems, type ShapeProblem } from '../../syntax/shape-reader';
import { applyEdits, type TextEdit } from '../../syntax/text-edit';
import { quote } from '../../syntax/wording';
import { stageMockedAs } from '../../testfiles/agent-names';
import { TEST_KEYS } from '../../testfiles/keys';
import { readRecordings } from '../../testfiles/read-recordings';
import {
  renameInRecording,
  type NameChange,
  type Renaming,
} from '../../testfiles/rename-recording';
import { allProblemsOf, type TestFile } from '../../testfiles/test-file';
import { testNamesOf, type TestName } from '../../testfiles/test-names';
import type { RenameEdit } from '../rename/rename';

/** What a rename does to one of the files that go with an agent. */
export interface Follow {
  readonly edits: readonly TextEdit[];
  /** Why the file may be left with the old name. */
  readonly warning?: string;
}

/** The agent as it may turn out: with none of the doubtful edits, and with all of them. */
export function outcomesOf({ tree }: AgentFile, edits: readonly RenameEdit[]): Agent[] {
  const sure = edits.filter(({ isDoubtful }) => !isDoubtful);
  return (sure.length < edits.length ? [sure, edits] : [edits]).flatMap(
    (chosen) => readAgentFile(applyEdits(tree.text, chosen)).agent ?? [],
  );
}

export function followInTests(file: TestFile, { changes, before }: Renaming): Follow | Refusal {
  const edits: TextEdit[] = [];
  for (const change of changes) {
    const { kind, from, to } = change;
    const names = testNamesOf(file, before, { kind, name: from });
    const clash = clashIn(file, before, names, change);
    if (clash) {
      const line = lineOf(file.tree, clash.string);
      return {
        reason: `Line ${line} already names a ${nounFor(before, change)} ${quote(to)}, and the rename would change what that ${clash.isInGuarantee ? 'guarantee' : 'scenario'} checks. Change that line first.`,
      };
    }
    edits.push(...names.map(({ string }) => replace(string, to)));
  }
  const problem = allProblemsOf(file)[0];
  const left = problem && nameLeftIn(applyEdits(file.tree.text, edits), changes);
  if (!problem || left === undefined) {
    return { edits };
  }
  const fault = describe(file.tree, problem);
  return isIntact(file.tree)
    ? { edits, warning: `It may still name ${quote(left)}. ${fault}` }
    : { reason: `A rename could miss ${quote(left)} there. ${fault}` };
}

export function followInRecording(text: string, renaming: Renaming): Follow {
  const recordings = readRecordings(text);
  return 'reason' in recordings
    ? { edits: [], warning: `It was left as it is. ${recordings.reason}` }
    : { edits: renameInRecording(text, renaming) };
}

/** A mock names a tool, or a node that runs one. */
export function changesToMocks({ changes, before }: Renaming): NameChange[] {
  return changes.filter(
    ({ kind, from }) => kind === 'tool' || (kind === 'state' && stageMockedAs(before, from)),
  );
}

/** The chat's mocks, which are a list, or an object with the list. */
export function followInMocks(text: string, renaming: Renaming): Follow {
  const changes = changesToMocks(renaming);
  const tree = parseJson(text);
  const mocks =
    tree.root?.kind === 'array' ? tree.root.items : objectsAt(tree.root, TEST_KEYS.mocks);
  const edits = mocks.flatMap((mock) => {
    const name = stringAt(mock, TEST_KEYS.toolName);
    const change = changes.find(({ from }) => from === name?.value);
    return name && change ? replace(name, change.to) : [];
  });
  const [problem] = syntaxProblems(tree, '');
  const left = problem && nameLeftIn(applyEdits(text, edits), changes);
  return problem && left !== undefined
    ? { edits, warning: `It may still name ${quote(left)}. ${describe(tree, problem)}` }
    : { edits };
}

/**
 * A name that the agent lacks so far, and that would come to mean something unintended. A test that
 * only expects the new name was written ahead of the rename, and is welcome.
 */
function clashIn(
  file: TestFile,
  before: Agent,
  renamed: readonly TestName[],
  { kind, to }: NameChange,
): TestName | undefined {
  const affected = new Set(renamed.map(({ scenario }) => scenario));
  // A name at the top of the file has no scenario, and meets those of all.
  const meets = (scenario: TestName['scenario']): boolean =>
    scenario ? affected.has(scenario) || affected.has(undefined) : affected.size > 0;
  return testNamesOf(file, before, { kind, name: to }).find(
    ({ place, scenario }) =>
      place === 'prohibition' ||
      (kind !== 'state' && (place === 'setup' || kind === 'variable') && meets(scenario)),
  );
}

function nameLeftIn(text: string, changes: readonly NameChange[]): string | undefined {
  return changes.find(({ from }) => holds(text, from))?.from;
}

/** In broken JSON, the quotes around a name may be what is missing. */
function holds(text: string, name: string): boolean {
  const written = escapeContent(name);
  return text.includes(`"${written}"`) || text.split(/[\s"',:[\]{}]+/).includes(written);
}

function describe(tree: JsonTree, problem: ShapeProblem): string {
  return `Line ${lineOf(tree, problem)}: ${problem.message}`;
}

function lineOf({ text }: JsonTree, { span }: Pick<ShapeProblem, 'span'>): number {
  return new Lines(text).placeOf(span.start).line;
}

function replace(string: JsonString, name: string): TextEdit {
  return { span: contentSpan(string), text: escapeContent(name) };
}
