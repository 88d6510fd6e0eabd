import { append, setProperty } from '../../edits/change';
import { toEdits } from '../../edits/to-edits';
import { writeJson } from '../../syntax/exact-json';
import { valueAt, type JsonNode, type JsonRecord } from '../../syntax/json-node';
import { Lines } from '../../syntax/lines';
import type { Refusal } from '../../syntax/refusal';
import { applyEdits, type TextEdit } from '../../syntax/text-edit';
import { TEST_KEYS } from '../../testfiles/keys';
import { readTestFile } from '../../testfiles/read-test-file';

export interface TestFileText {
  /** Blank for a file that is yet to be made. */
  readonly text: string;
  /** What a new file gets as its `agent`. */
  readonly agentPath: string;
}

export interface TestFileChange {
  readonly edits: readonly TextEdit[];
  /** The file after the edits. */
  readonly text: string;
  /** What is new, as read from that text. */
  readonly added: readonly { readonly node: JsonNode }[];
}

/** Adds to the list at `key`, and makes that list, or the whole file, if there is none. */
export function appendToTestFile(
  { text, agentPath }: TestFileText,
  key: string,
  values: readonly JsonRecord[],
): Omit<TestFileChange, 'added'> | Refusal {
  const file = { [TEST_KEYS.agent]: agentPath, [key]: values };
  const edits =
    text.trim() === ''
      ? [{ span: { start: 0, end: text.length }, text: `${writeJson(file, 2)}\n` }]
      : extend(text, key, values);
  return 'reason' in edits ? edits : { edits, text: applyEdits(text, edits) };
}

function extend(text: string, key: string, values: readonly JsonRecord[]): TextEdit[] | Refusal {
  const { tree, problems } = readTestFile(text);
  const [problem] = problems;
  if (problem || tree.root?.kind !== 'object') {
    const { line } = new Lines(text).placeOf(problem?.span.start ?? 0);
    return { reason: `Mend line ${line} of the test file first. ${problem?.message ?? ''}` };
  }
  const list = valueAt(tree.root, key);
  const changes =
    list?.kind === 'array'
      ? values.flatMap((value) => append(list, value))
      : setProperty(tree.root, key, values, [TEST_KEYS.scenarios]);
  return toEdits(text, tree.root, changes);
}
