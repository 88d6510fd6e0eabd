import { readAgentFile } from '../../core/dialects/agent-file';
import { checkFileFully } from '../../core/rules/check-file';
import { textAt, textOf } from './marked';

/** Every finding, each with the text that it underlines as `at`. */
export async function findingsIn(source, ...options) {
  const text = textOf(source);
  const findings = await checkFileFully(readAgentFile(text), ...options);
  return findings.map((finding) => ({ ...finding, at: textAt(text, finding.span) }));
}

/** The findings of some rules, as `severity rule «underlined»`. */
export async function summaryOf(rules, source, ...options) {
  const ids = new Set([rules].flat().map((rule) => rule.id));
  return (await findingsIn(source, ...options))
    .filter((finding) => ids.has(finding.rule))
    .map(({ severity, rule, at }) => `${severity} ${rule} «${at}»`);
}
