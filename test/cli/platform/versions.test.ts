import { expect, test } from 'vitest';
import { folderWith, runCli } from '../../support/cli';
import { dialgemAgent, retellAgent } from '../../support/platform/accounts';
import { FAULTS, startPlatform } from '../../support/platform/server';

const OLD_PROMPT = 'You answer for a diner.';

/** Version 2 is published, and the draft has another prompt. */
const WITH_VERSIONS = {
  retell() {
    const { agent, engines } = retellAgent('agent_1', 'Desk');
    const published = {
      ...agent,
      version: 2,
      is_published: true,
      assigned_tags: ['prod'],
      // Its version is optional.
      response_engine: { type: 'retell-llm', llm_id: 'llm_agent_1' },
    };
    const engine = { ...engines[0], version: 2, general_prompt: OLD_PROMPT };
    return { agent, earlier: [published], engines: [engine, ...engines] };
  },
  dialgem() {
    const { agent, functions } = dialgemAgent('agent_1', 'Desk');
    const config = { ...agent, id: undefined, system_prompt: OLD_PROMPT };
    const versions = [2, 1].map((version) => ({ version, config, functions }));
    return { agent, functions, versions };
  },
};

async function account(name, stored = WITH_VERSIONS[name]()) {
  const platform = await startPlatform(name, { agents: [stored] });
  const cwd = folderWith({});
  const run = (...args) => runCli(args, { cwd, env: platform.env });
  const pull = (version) => run('pull', 'agent_1', '--agent-version', version);
  return { platform, run, pull };
}

test.each([
  ['retell', '2', 'version 2, published, tagged "prod"'],
  ['retell', 'prod', 'version 2, published, tagged "prod"'],
  ['retell', 'latest_published', 'version 2, published, tagged "prod"'],
  ['dialgem', '1', 'version 1, published'],
  ['dialgem', 'latest_published', 'version 2, published'],
])('pulls from %s at version %s', async (name, version, words) => {
  const { stdout, stderr } = await (await account(name)).pull(version);
  expect(stdout).toContain(OLD_PROMPT);
  expect(stdout).not.toContain('secret');
  expect(stderr).toBe(`agent-json: Pulled "Desk" (multi-prompt), ${words}.\n`);
});

test.each(['retell', 'dialgem'])('compares with the version asked for on %s', async (name) => {
  const { run } = await account(name);
  const published = ['--agent-version', 'latest_published'];
  await run('pull', '--all', ...published);
  const diff = ['diff', 'desk--agent_1.agent.json', '--remote', '--exit-code'];
  expect((await run(...diff, ...published)).code).toBe(0);
  expect((await run(...diff)).code).toBe(1);
});

test.each([
  ['retell', '9', 'has no agent "agent_1" at version "9"'],
  ['dialgem', '9', 'has no agent "agent_1" at version "9"'],
  ['dialgem', 'prod', 'Dialgem has no tags'],
  ['retell', '', 'Give a number, a tag or latest_published.'],
])('on %s, says why "%s" is no version', async (name, version, message) => {
  const result = await (await account(name)).pull(version);
  expect(result).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining(message) });
});

test('says that an agent was never published', async () => {
  const { pull } = await account('dialgem', dialgemAgent('agent_1', 'Desk'));
  expect((await pull('latest_published')).stderr).toContain('has never been published');
});

test.each(['2', 'latest_published'])('takes no other version for %s', async (version) => {
  const { pull, platform } = await account('retell');
  platform.fail(/get-agent/, FAULTS.reply(WITH_VERSIONS.retell().agent));
  expect(await pull(version)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('but Retell gave version 3, a draft.'),
  });
});
