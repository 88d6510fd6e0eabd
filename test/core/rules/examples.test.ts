import { describe, expect, test } from 'vitest';
import { DEFAULT_CONFIG } from '../../../core/config/config';
import { RULES } from '../../../core/rules/all-rules';
import { findingsIn } from '../../support/findings';

describe.each(RULES.map((rule) => [rule.id, rule]))('%s', (id, rule) => {
  /** This rule, and any other that gives an error or a warning. */
  async function rulesBrokenBy(example) {
    const findings = await findingsIn(example, { ...DEFAULT_CONFIG, ...rule.exampleConfig });
    const counting = findings.filter(
      (finding) => finding.rule === id || ['error', 'warning'].includes(finding.severity),
    );
    return [...new Set(counting.map((finding) => finding.rule))];
  }

  test('the bad example breaks this rule alone', async () => {
    expect(await rulesBrokenBy(rule.bad)).toEqual([id]);
  });

  test('the good example breaks none', async () => {
    expect(await rulesBrokenBy(rule.good)).toEqual([]);
  });
});

test('each rule has an id of its own, in kebab case', () => {
  const ids = RULES.map((rule) => rule.id);
  expect(ids).toEqual([...new Set(ids)].filter((id) => /^[a-z]+(-[a-z]+)+$/.test(id)));
});
