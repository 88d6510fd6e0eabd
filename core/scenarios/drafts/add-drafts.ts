import { append } from '../../edits/change';
import { toEdits } from '../../edits/to-edits';
import { writeJson } from '../../syntax/exact-json';
import { Lines } from '../../syntax/lines';
import type { Refusal } from '../../syntax/refusal';
import { applyEdits, type TextEdit } from '../../syntax/text-edit';
import { TEST_KEYS } from '../../testfiles/keys';
import { readTestFile } from '../../testfiles/read-test-file';
import { scenarioNames, type Scenario } from '../../testfiles/test-file';
import type { Draft } from './draft';

export interface TestFileText {
  /** Blank for a file that is yet to be made. */
  readonly text: string;
  /** What a new file gets as its `agent`. */
  readonly agentPath: string;
}

export interface Addition {
  readonly edits: readonly TextEdit[];
  /** The file after the edits. */
  readonly text: string;
  /** The new scenarios, as read from that text. */
  readonly added: readonly Scenario[];
  /** The names of all the file's scenarios, in order. */
  readonly names: readonly string[];
}

/** Appends scenarios in the file's own layout, each under a name that no other has. */
export function addDrafts(
  { text: before, agentPath }: TestFileText,
  drafts: readonly Draft[],
): Addition | Refusal {
  const edits = before.trim() === '' ? fill(before, agentPath, drafts) : extend(before, drafts);
  if ('reason' in edits) {
    return edits;
  }
  const text = applyEdits(before, edits);
  const { scenarios } = readTestFile(text);
  const added = scenarios.slice(scenarios.length - drafts.length);
  return { edits, text, added, names: scenarioNames(scenarios) };
}

function fill(blank: string, agentPath: string, drafts: readonly Draft[]): TextEdit[] {
  const file = { [TEST_KEYS.agent]: agentPath, [TEST_KEYS.scenarios]: named(drafts, []) };
  return [{ span: { start: 0, end: blank.length }, text: `${writeJson(file, 2)}\n` }];
}

function extend(text: string, drafts: readonly Draft[]): TextEdit[] | Refusal {
  const { tree, problems, scenarios, scenariosNode } = readTestFile(text);
  const [problem] = problems;
  if (problem || !tree.root || scenariosNode?.kind !== 'array') {
    const { line } = new Lines(text).placeOf(problem?.span.start ?? 0);
    return { reason: `Mend line ${line} of the test file first. ${problem?.message ?? ''}` };
  }
  const values = named(drafts, scenarioNames(scenarios));
  const changes = values.flatMap((value) => append(scenariosNode, value));
  return toEdits(text, tree.root, changes);
}

function named(drafts: readonly Draft[], existing: readonly string[]) {
  const taken = new Set(existing);
  const lastNumbers = new Map<string, number>();
  return drafts.map(({ name: wanted, fields }) => {
    let name = wanted;
    while (taken.has(name)) {
      const number = (lastNumbers.get(wanted) ?? 1) + 1;
      lastNumbers.set(wanted, number);
      name = `${wanted} (${number})`;
    }
    taken.add(name);
    return { [TEST_KEYS.name]: name, ...fields };
  });
}
