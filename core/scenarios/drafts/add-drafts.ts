import type { Refusal } from '../../syntax/refusal';
import { TEST_KEYS } from '../../testfiles/keys';
import { readTestFile } from '../../testfiles/read-test-file';
import { scenarioNames, type Scenario } from '../../testfiles/test-file';
import { appendToTestFile, type TestFileChange, type TestFileText } from './append';
import type { Draft } from './draft';

export type { TestFileText };

export interface Addition extends TestFileChange {
  readonly added: readonly Scenario[];
  /** The names of all the file's scenarios, in order. */
  readonly names: readonly string[];
}

/** Appends scenarios in the file's own layout, each under a name that no other has. */
export function addDrafts(destination: TestFileText, drafts: readonly Draft[]): Addition | Refusal {
  const values = named(drafts, scenarioNames(readTestFile(destination.text).scenarios));
  const change = appendToTestFile(destination, TEST_KEYS.scenarios, values);
  if ('reason' in change) {
    return change;
  }
  const { scenarios } = readTestFile(change.text);
  const added = scenarios.slice(scenarios.length - drafts.length);
  return { ...change, added, names: scenarioNames(scenarios) };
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
