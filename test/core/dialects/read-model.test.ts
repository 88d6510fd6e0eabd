import { expect, test } from 'vitest';
import { readAgentFile } from '../../../core/dialects/agent-file';
import { findingsIn } from '../../support/findings';
import { textOf } from '../../support/marked';

const CLAUDE = { type: 'cascading', primary: { model: 'claude-5-sonnet' }, temperature: 0.6 };
const OLDER_KEYS = { model: 'gpt-4.1', model_temperature: 0.2 };

test.each([
  [{ model_config: CLAUDE }, 'claude-5-sonnet', 0.6],
  [{ ...OLDER_KEYS, model_config: CLAUDE }, 'claude-5-sonnet', 0.6],
  [{ ...OLDER_KEYS, model_config: { primary: { model: 'gpt-5' } } }, 'gpt-5', 0],
  [{ ...OLDER_KEYS, model_config: null }, 'gpt-4.1', 0.2],
  [{}, undefined, 0],
])('%j asks for %s at %d', (settings, model, temperature) => {
  const { agent } = readAgentFile(textOf({ general_prompt: 'Take bookings.', ...settings }));
  expect(agent).toMatchObject({ model, temperature });
});

test.each([
  [CLAUDE, []],
  [{ ...CLAUDE, temperature: 1.6 }, ['unsupported-value «1.6»']],
  [{ ...CLAUDE, primary: { model: 5 } }, ['invalid-shape «5»']],
])('the model_config %j gets %j', async (config, expected) => {
  const findings = await findingsIn({ general_prompt: 'Take bookings.', model_config: config });
  expect(findings.map(({ rule, at }) => `${rule} «${at}»`)).toEqual(expected);
});
