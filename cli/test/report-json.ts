import { printJson } from '../terminal';
import { KINDS, shareOf, type AgentCoverage } from './coverage';
import type { Report, TestResult } from './report';

export function reportAsJson({ results, coverage }: Report): void {
  const totals = KINDS.map(
    (kind) => [kind, shareOf(coverage.flatMap((each) => each[kind]))] as const,
  );
  printJson({
    results: results.map(resultAsJson),
    coverage: { ...Object.fromEntries(totals), agents: coverage.map(coverageAsJson) },
  });
}

function resultAsJson(result: TestResult): object {
  const { file, name, status, message, path, runs, passes } = result;
  const failures = result.failures.map((failure) => ({
    message: failure.message,
    turn: failure.turn,
    expected: failure.expected,
    actual: failure.actual,
    modelJudged: failure.isModelJudged,
    ...failure.region,
  }));
  const metrics = result.verdicts.map((verdict) => ({ ...verdict, modelJudged: true }));
  const passRate = runs === 0 ? 0 : passes / runs;
  return { file, name, status, message, path, runs, passes, passRate, failures, metrics };
}

function coverageAsJson(agent: AgentCoverage): object {
  const kinds = KINDS.map((kind) => {
    const missed = agent[kind]
      .filter(({ count }) => count === 0)
      .map(({ name, state }) => (kind === 'edges' ? { from: state, to: name } : { name, state }));
    return [kind, { ...shareOf(agent[kind]), missed }] as const;
  });
  return { file: agent.path, ...Object.fromEntries(kinds) };
}
