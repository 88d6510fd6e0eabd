import { isCovered, type CoveredPart } from '../../scenarios/coverage';
import { KINDS, shareOf, type AgentCoverage } from './coverage';
import type { TestResult } from './results';

export function testsAsJson(
  results: readonly TestResult[],
  coverage: readonly AgentCoverage[],
): object {
  const totals = KINDS.map(
    (kind) => [kind, shareOf(coverage.flatMap<CoveredPart>((each) => each[kind]))] as const,
  );
  return {
    results: results.map(resultAsJson),
    coverage: { ...Object.fromEntries(totals), agents: coverage.map(coverageAsJson) },
  };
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

function coverageAsJson({ path, dialect, states, edges, tools }: AgentCoverage): object {
  // The id of a state is its name, and an edge between states is known by its ends.
  const isFlow = dialect.kind === 'flow';
  return {
    file: path,
    states: partsAsJson(states, ({ id, label }) => ({ name: id, ...(isFlow && { label }) })),
    edges: partsAsJson(edges, ({ from, to, exit, label }) => ({
      from,
      to,
      ...(isFlow && { exit, label }),
    })),
    tools: partsAsJson(tools, ({ name, stage }) => ({ name, state: stage })),
  };
}

function partsAsJson<Part extends CoveredPart>(
  parts: readonly Part[],
  identify: (part: Part) => object,
): object {
  return { ...shareOf(parts), missed: parts.filter((part) => !isCovered(part)).map(identify) };
}
