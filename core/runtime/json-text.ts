import { isRecord, toValue, type JsonRecord } from '../syntax/json-node';
import { parseJson } from '../syntax/json-tree';
import { Lines } from '../syntax/lines';
import { syntaxProblems } from '../syntax/shape-reader';

/** The value in a text, or why there is none. It has the limits of size and depth of any file. */
export function readJson(text: string): { readonly value: unknown } | { readonly reason: string } {
  const tree = parseJson(text);
  const [problem] = syntaxProblems(tree, 'The file is empty.');
  if (!problem) {
    return { value: tree.root && toValue(tree.root) };
  }
  if (problem.isBeyondSchema) {
    return { reason: problem.message };
  }
  const { line } = new Lines(text).placeOf(problem.span.start);
  return { reason: `The file is not JSON, from line ${line} on. ${problem.message}` };
}

/** Nothing if the text is not JSON, or is JSON for something other than an object. */
export function parseRecord(text: string): JsonRecord | undefined {
  const json = readJson(text);
  return 'value' in json && isRecord(json.value) ? json.value : undefined;
}
