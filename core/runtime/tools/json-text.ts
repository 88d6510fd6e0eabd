import { toExactValue } from '../../syntax/exact-json';
import { isRecord, type JsonRecord } from '../../syntax/json-node';
import { parseJson } from '../../syntax/json-tree';
import { Lines } from '../../syntax/lines';
import type { Refusal } from '../../syntax/refusal';
import { syntaxProblems } from '../../syntax/shape-reader';

/** The exact value in a text, or why there is none. It has any file's limits of size and depth. */
export function readJson(text: string): { readonly value: unknown } | Refusal {
  const tree = parseJson(text);
  const [problem] = syntaxProblems(tree, 'The file is empty.');
  if (!problem) {
    return { value: tree.root && toExactValue(tree.root) };
  }
  if (problem.isBeyondSchema) {
    return { reason: problem.message };
  }
  const { line } = new Lines(text).placeOf(problem.span.start);
  return { reason: `The file is not JSON, from line ${line} on. ${problem.message}` };
}

/** Words in brackets, as in "[no slots]" or "{{name}}", were never meant as JSON. */
const SETS_OUT_AS_JSON = /^\s*(\{(?!\{)|\[\s*[[{"])/;

/** What is wrong with a text that sets out as JSON. Nothing for sound JSON, and for prose. */
export function brokenJsonIn(text: string): string | undefined {
  const [problem] = SETS_OUT_AS_JSON.test(text) ? syntaxProblems(parseJson(text), '') : [];
  return problem?.isBeyondSchema ? undefined : problem?.message;
}

/** Nothing if the text is not JSON, or is JSON for something other than an object. */
export function parseRecord(text: string): JsonRecord | undefined {
  const json = readJson(text);
  return 'value' in json && isRecord(json.value) ? json.value : undefined;
}

/** For an API that takes an object and cannot write a bigint. */
export function parseRoundedRecord(text: string): JsonRecord | undefined {
  return parseRecord(text) && (JSON.parse(text) as JsonRecord);
}
