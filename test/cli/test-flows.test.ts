import { readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { orderDesk, phoneMenu } from '../core/scenarios/flows';
import { folderWith, runCli } from '../support/cli';

const json = (value) => Buffer.from(JSON.stringify(value));
const NO_MODEL = { OPENAI_API_KEY: '', OPENAI_BASE_URL: '' };

function project(flow) {
  const scenario = { name: 'says hi', turns: [{ user: 'Hi.' }], expect: { state: 'Bye' } };
  const cwd = folderWith({
    'a.agent.json': json(flow),
    'a.agent.test.json': json({ agent: './a.agent.json', scenarios: [scenario] }),
  });
  return { cwd, test: (...args) => runCli(['test', ...args], { cwd, env: NO_MODEL }) };
}

it('a flow that decides everything needs no endpoint, and its JSON holds ids', async () => {
  const { code, stdout } = await project(phoneMenu()).test('--format', 'json');
  const { results, coverage } = JSON.parse(stdout);
  expect(code).toBe(0);
  expect(results).toMatchObject([{ status: 'passed', path: ['n1', 'n2', 'n4', 'n6'] }]);
  expect(coverage.agents[0].states.missed[0]).toEqual({ name: 'n3', label: 'Notice' });
  expect(coverage.agents[0].edges.missed[0]).toEqual({
    from: 'n2',
    to: 'n3',
    exit: 'gold',
    label: 'Which plan → Notice ({{plan}} == "gold")',
  });
});

it('--record writes nothing for it, and says why', async () => {
  const { cwd, test } = project(phoneMenu());
  const { code, stderr } = await test('--record');
  expect(code).toBe(0);
  expect(stderr).toContain('The flow decides 1 without a model');
  expect(readdirSync(cwd)).toHaveLength(2);
});

it('a flow with a prompt edge still asks for an endpoint', async () => {
  const { code, stderr } = await project(orderDesk()).test();
  expect(code).toBe(2);
  expect(stderr).toContain('No model to talk to.');
});
