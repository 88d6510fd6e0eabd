import { expect, it } from 'vitest';
import { readAgentFile } from '../../../core/dialects/agent-file';
import { isAgentFileName } from '../../../core/dialects/detect';
import { isTestFileName, recordingNameFor } from '../../../core/testfiles/file-names';
import { readRecordings } from '../../../core/testfiles/read-recordings';
import { withRecordings } from '../../../core/testfiles/write-recordings';
import { record } from '../scenarios/rig';

const recording = await record();
const named = (...names) => names.map((name) => ({ ...recording, name }));
const TEXT = withRecordings(undefined, named('a', 'gone'), { names: ['a'] });
const namesIn = (text) => readRecordings(text).map(({ name }) => name);

it('is taken neither for an agent nor for a test file', () => {
  const name = recordingNameFor('x/clinic.agent.test.json');
  expect(name).toBe('x/clinic.agent.recording.json');
  expect([isAgentFileName(name), isTestFileName(name)]).toEqual([false, false]);
  expect(readAgentFile(TEXT, { declared: false }).isServed).toBe(false);
});

it("follows the test file's order, and drops others only when told to", () => {
  const names = ['__proto__', 'a'];
  expect(namesIn(withRecordings(TEXT, named('__proto__'), { names }))).toEqual([...names, 'gone']);
  expect(namesIn(withRecordings(TEXT, named('__proto__'), { names, dropped: ['gone'] }))).toEqual(
    names,
  );
});

it('keeps its bytes if nothing is new, and its line ends otherwise', () => {
  const saved = `\uFEFF${TEXT.replaceAll('\n', '\r\n').replaceAll('  ', '\t')}`;
  expect(withRecordings(saved, named('a'), { names: ['a'] })).toBe(saved);
  expect(withRecordings(saved, named('b'), { names: ['a'] })).not.toMatch(/[^\r]\n/);
});

it.each([
  [TEXT.replace('"version": 1', '"version": 2'), 'has version 2'],
  [TEXT.replace('  "scenarios"', '<<<<<<< HEAD\n  "scenarios"'), 'at line 3'],
  [TEXT.replace('"move"', '"mvoe"'), 'damaged at /scenarios/0/steps/1/calls/0'],
  [TEXT.replace('2024-03', 'March'), 'is no time'],
  ['null', 'damaged at its top level'],
])('is neither read nor replaced if it is not understood: %#', (text, words) => {
  expect(readRecordings(text).reason).toContain(words);
  expect(withRecordings(text, named('a'), { names: ['a'] })).toEqual(readRecordings(text));
});
