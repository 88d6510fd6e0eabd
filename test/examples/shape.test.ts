import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readAgentFile } from '../../core/dialects/agent-file';
import { checkShape } from '../../core/dialects/shape/check-shape';
import { misspelledKeys } from '../../core/dialects/shape/misspelled-keys';

test.each([
  ['clinic', 'retell', []],
  ['bike-shop', 'dialgem', []],
  ['vet-line', 'retell', []],
  ['mistakes', 'retell', ['Tool "hold_table" needs "url". Rename "uri" to "url".']],
])('the %s example is a %s agent with just the intended faults', (name, dialect, messages) => {
  const url = new URL(`../../examples/${name}.agent.json`, import.meta.url);
  const { tree, agent } = readAgentFile(readFileSync(url, 'utf8'));
  expect(tree.problems).toEqual([]);
  expect(agent.dialect.id).toBe(dialect);
  expect(
    [undefined, ...agent.stages]
      .flatMap((stage) => checkShape(agent, stage))
      .map(({ message }) => message),
  ).toEqual(messages);
  expect(misspelledKeys(agent)).toEqual([]);
});
