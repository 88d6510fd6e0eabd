import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { reportCalls } from '../../core/api/calls/report-calls';
import { PROBLEM_KINDS } from '../../core/calls/problem';
import { diskFiles } from '../../disk/files';
import { folderWith } from '../support/cli';
import { madeUpCalls } from '../support/made-up-calls.mjs';

const kindsOf = ({ problems }) => problems.map(({ kind }) => kind);

async function expectPlanted(example, path, logs) {
  const { report } = await reportCalls(diskFiles, `examples/${example}.agent.json`, [path]);
  expect(report.calls.map(kindsOf)).toEqual(logs.map(({ metadata }) => metadata.planted));
  expect([report.skipped, report.notes]).toEqual([[], []]);
  return report;
}

test("the clinic's made-up logs have each kind of problem, where it was planted", async () => {
  const path = 'examples/calls/clinic.made-up.jsonl';
  const logs = readFileSync(path, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const report = await expectPlanted('clinic', path, logs);
  expect(new Set(kindsOf(report))).toEqual(new Set(PROBLEM_KINDS));
});

test("the flow's made-up logs have the problems that were planted", async () => {
  const path = 'examples/calls/vet-line.made-up.json';
  const report = await expectPlanted('vet-line', path, JSON.parse(readFileSync(path, 'utf8')));
  expect(report.problems).toHaveLength(4);
});

test.each(['clinic', 'vet-line'])('so have 300 generated calls of %s', async (example) => {
  const logs = [...madeUpCalls(example, 300)];
  const folder = folderWith({ 'calls.json': Buffer.from(JSON.stringify(logs)) });
  await expectPlanted(example, folder, logs);
});
