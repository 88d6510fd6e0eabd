import { execFileSync } from 'node:child_process';
import { chmodSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, toolFile } from '../../../scripts/tools.mjs';
import { shortcutAgent } from '../../support/shortcut-agent';
import { CLI, folderWith } from '../../support/cli';
import { textOf } from '../../support/marked';

const SESSION = join(import.meta.dirname, 'session.lua');

function agentSaying(verify) {
  const agent = shortcutAgent({ verify });
  agent.states[0].edges[1].destination_state_name = 'bookng';
  return textOf(agent);
}

test('Neovim, set up as the docs say, gets findings, completion and rename', () => {
  const page = readFileSync(join(ROOT, 'docs/other-editors.md'), 'utf8');
  const folder = folderWith({
    'init.lua': /```lua\n([^]*?)```/.exec(page)[1],
    'bin/agent-json': `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n`,
    'shop.agent.json': agentSaying('😀 About .'),
  });
  chmodSync(join(folder, 'bin/agent-json'), 0o755);

  const output = execFileSync(
    toolFile('nvim', 'bin/nvim'),
    ['--headless', '-n', '-i', 'NONE', '-u', 'init.lua', '-S', SESSION, 'shop.agent.json'],
    {
      cwd: folder,
      env: { HOME: folder, PATH: join(folder, 'bin') + delimiter + process.env.PATH },
      encoding: 'utf8',
      stdio: 'pipe',
      timeout: 120_000,
    },
  );

  expect(JSON.parse(output).findings).toEqual([{ rule: 'unknown-destination', at: 'bookng' }]);
  expect(readFileSync(join(folder, 'shop.agent.json'), 'utf8').trimEnd()).toBe(
    agentSaying('😀 About {{shop}}.').replaceAll('"verify"', '"identify"'),
  );
});
