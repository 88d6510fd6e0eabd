import { spawnSync } from 'node:child_process';
import { appendFileSync, mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { madeUpCalls } from '../support/made-up-calls.mjs';
import { printTable, target } from './tables.mjs';

const CALLS = 10_000;
const MOST_SECONDS = 20;
const MOST_MEGABYTES = 300;
const ROOT = resolve(import.meta.dirname, '../..');

/** Loaded before the command, so that it tells what the whole process used. */
const METER = `process.on('exit', () => process.stderr.write(JSON.stringify(process.resourceUsage())))`;

const SHAPES = { 'A folder': 'calls', 'JSON Lines': 'calls.jsonl', 'One list': 'calls.json' };

export async function calls() {
  const rows = [];
  for (const example of ['clinic', 'vet-line']) {
    const folder = mkdtempSync(join(tmpdir(), 'agent-json-'));
    try {
      const planted = writeLogs(folder, example);
      writeFileSync(join(folder, 'meter.cjs'), METER);
      const size = statSync(join(folder, SHAPES['One list'])).size / 2 ** 20;
      for (const [shape, name] of Object.entries(SHAPES)) {
        const { seconds, megabytes } = measure(example, folder, name, planted);
        const targets = [
          target(seconds, MOST_SECONDS, ' s'),
          target(megabytes, MOST_MEGABYTES, ' MB'),
        ];
        rows.push([example, shape, size, seconds, targets[0], megabytes, targets[1]]);
      }
    } finally {
      rmSync(folder, { recursive: true });
    }
  }
  const columns = ['Agent', 'Logs as', 'Size, MB', 'CPU, s', 'Target', 'Peak, MB', 'Target'];
  await printTable('Reading 10,000 calls', columns, rows, 2);
}

/** Gives the number of problems that are planted in them. */
function writeLogs(folder, example) {
  const [files, lines, list] = Object.values(SHAPES).map((name) => join(folder, name));
  mkdirSync(files);
  let planted = 0;
  let separator = '[';
  for (const call of madeUpCalls(example, CALLS)) {
    const text = JSON.stringify(call);
    writeFileSync(join(files, `${call.call_id}.json`), text);
    appendFileSync(lines, `${text}\n`);
    appendFileSync(list, separator + text);
    separator = ',';
    planted += call.metadata.planted.length;
  }
  appendFileSync(list, ']');
  return planted;
}

function measure(example, folder, name, planted) {
  const logs = join(folder, name);
  const meter = ['--require', join(folder, 'meter.cjs')];
  const command = ['calls', `examples/${example}.agent.json`, logs, '--format', 'json'];
  const { stdout, stderr } = spawnSync(process.execPath, [...meter, 'dist/cli.js', ...command], {
    cwd: ROOT,
    env: {},
    maxBuffer: Infinity,
  });
  const report = JSON.parse(stdout);
  const found = report.calls.flatMap(({ problems }) => problems).length;
  if (report.calls.length !== CALLS || found !== planted) {
    throw new Error(`Found ${found} of ${planted} problems, in ${report.calls.length} calls.`);
  }
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(stderr);
  return { seconds: (userCPUTime + systemCPUTime) / 1e6, megabytes: maxRSS / 1024 };
}
