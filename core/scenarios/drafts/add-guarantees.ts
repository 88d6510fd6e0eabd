import type { Guarantee } from '../../model/guarantee';
import type { Refusal } from '../../syntax/refusal';
import { TEST_KEYS } from '../../testfiles/keys';
import { writeGuarantee } from '../../testfiles/read-guarantees';
import { readTestFile } from '../../testfiles/read-test-file';
import { appendToTestFile, type TestFileChange, type TestFileText } from './append';

/** Appends guarantees in the file's own layout. */
export function addGuarantees(
  destination: TestFileText,
  guarantees: readonly Guarantee[],
): TestFileChange | Refusal {
  const values = guarantees.map(writeGuarantee);
  const change = appendToTestFile(destination, TEST_KEYS.guarantees, values);
  return 'reason' in change
    ? change
    : { ...change, added: readTestFile(change.text).guarantees.slice(-values.length) };
}
