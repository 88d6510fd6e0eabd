import { expect, onTestFinished, test } from 'vitest';
import { checkIn, CLEAN } from '../support/check';
import { folderWith, runCli } from '../support/cli';
import { startModelServer } from '../support/model-server';

const STEM = ['fake', '7Qe9', '1ZpL'].join('');
const fake = (place) => `${STEM}m2Vx${place}5a8b`;
/** Each format spells these characters in its own way. */
const CARRIED = `${fake('token')}_&<"`;

const fixed = (name, value) => ({
  type: 'object',
  properties: { [name]: { type: 'string', const: value } },
});
const AGENT = {
  general_prompt: 'Help.',
  begin_message: 'Hi.',
  default_dynamic_variables: { access_token: CARRIED },
  general_tools: [
    {
      type: 'custom',
      name: 'look',
      description: 'Look.',
      url: `https://example.com/f?code=${fake('url')}`,
      headers: { Cookie: `session=${fake('cookie')}` },
      parameters: fixed('proof', '{{access_token}}'),
    },
    { type: 'code', name: 'sum', description: 'Add.', code: `let apiKey = "${fake('code')}";` },
  ],
  starting_state: 'desk',
  states: [
    {
      name: 'desk',
      state_prompt: `Never say ${CARRIED} aloud.`,
      edges: [
        {
          destination_state_name: 'end',
          description: 'When done.',
          parameters: fixed('api_key', fake('edge')),
        },
      ],
    },
    { name: 'end', state_prompt: 'Part.' },
  ],
};
const SCENARIO = {
  name: 'looks',
  turns: [{ user: 'Hi' }],
  expect: { ended: true },
};
const project = () =>
  folderWith({
    'old.json': CLEAN,
    'a.agent.json': Buffer.from(JSON.stringify(AGENT, null, 2)),
    'a.agent.test.json': { agent: 'a.agent.json', scenarios: [SCENARIO] },
  });

test('flags a secret in a default, a URL, a cookie, code and an edge', async () => {
  const { findings } = await checkIn(project(), 'a.agent.json');
  const holders = findings
    .filter(({ rule }) => rule === 'plaintext-secret')
    .map(({ message }) => message.split('"')[1]);
  expect(holders).toEqual(['access_token', 'code', 'Cookie', 'apiKey', 'api_key']);
});

test.each([
  'check',
  'show a.agent.json',
  'show a.agent.json --outline',
  'show a.agent.json --format json',
  'diff old.json a.agent.json --format markdown',
  'diff old.json a.agent.json',
  'test',
  'test --format json',
  'test --format junit',
  'test --format github',
  'chat a.agent.json',
])('%s masks them', async (command) => {
  const server = await startModelServer(({ messages }) =>
    messages.at(-1).role === 'user'
      ? { text: CARRIED, calls: [{ name: 'look' }] }
      : { text: 'So.' },
  );
  onTestFinished(server.close);
  const { stdout, stderr } = await runCli(command.split(' '), {
    cwd: project(),
    input: 'Hi\n',
    env: { OPENAI_BASE_URL: server.url },
  });
  expect(stdout + stderr).not.toContain(STEM);
  expect(stdout.replaceAll('\\', '')).toContain('********');
  if (command.endsWith('--format json')) {
    expect(JSON.parse(stdout)).toBeTypeOf('object');
  }
});
