import { readFileSync } from 'node:fs';
import { format } from 'prettier';
import { expect, test } from 'vitest';
import { folderWith, runCli } from '../support/cli';

const PAGE = '../../docs/diff.md';

// `npx vitest run diff-manual --update` rewrites the comment.
test("the manual shows today's comment for its example", async () => {
  const before = readFileSync('examples/clinic.agent.json', 'utf8');
  const after = JSON.parse(
    before.replaceAll('wrap_up', 'goodbye').replace('at most three', 'at most two'),
  );
  after.states[0].edges.push({
    destination_state_name: 'cancel_visit',
    description: 'The caller only wants to cancel.',
  });
  const cwd = folderWith({ 'main.json': before, 'clinic.agent.json': after });
  const { stdout } = await runCli(
    ['diff', 'main.json', 'clinic.agent.json', '--format', 'markdown'],
    { cwd },
  );

  const [manual] = readFileSync(new URL(PAGE, import.meta.url), 'utf8').split('\n---\n');
  await expect(
    await format(`${manual}\n---\n\n${stdout}`, { parser: 'markdown' }),
  ).toMatchFileSnapshot(PAGE);
});
