import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { seededAgent } from './agents.mjs';
import { median } from './samples.mjs';

const CLI = resolve(import.meta.dirname, '../../dist/cli.js');
const RUNS = 3;

/** The median time for a new process to read an agent, count its tokens, lay it out and draw it. */
export function drawing(states) {
  const folder = mkdtempSync(join(tmpdir(), 'agent-json-'));
  const path = join(folder, 'bench.agent.json');
  try {
    writeFileSync(path, seededAgent({ states }));
    const times = Array.from({ length: RUNS }, () => {
      const start = performance.now();
      execFileSync(process.execPath, [CLI, 'graph', path, '--format', 'svg'], {
        env: {},
        stdio: 'ignore',
      });
      return performance.now() - start;
    });
    return median(times);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
