import { runOf } from '../../runtime/log/step';
import { transcriptOf } from '../../runtime/transcripts/transcript';
import { isCovered, type CoveredPart } from '../../scenarios/coverage';
import { KINDS, shareOf, type AgentCoverage } from './coverage';
import type { GuaranteeResult } from './guarantees';
import type { TestResult } from './results';

export function testsAsJson(
  results: readonly TestResult[],
  coverage: readonly AgentCoverage[],
  guarantees: readonly GuaranteeResult[] = [],
): object {
  const totals = KINDS.map(
    (kind) => [kind, shareOf(coverage.flatMap<CoveredPart>((each) => each[kind]))] as const,
  );
  return {
    results: results.map(resultAsJson),
    guarantees: guarantees.map(({ file, name, status, message, route }) => ({
      file,
      name,
      status,
      message,
      route,
    })),
    coverage: { ...Object.fromEntries(totals), agents: coverage.map(coverageAsJson) },
  };
}

function resultAsJson(result: TestResult): object {
  const { file, name, status, message, path, runs, passes, events, tokens } = result;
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
  return {
    file,
    name,
    status,
    message,
    path,
    runs,
    passes,
    passRate,
    failures,
    metrics,
    notes: result.notes.map((note) => ({ message: note.message, turn: note.turn, ...note.region })),
    transcript: transcriptOf(runOf(events)).transcript_with_tool_calls,
    durationMs: Math.round(result.durationMs),
    tokens: tokens ? { prompt: tokens.promptTokens, reply: tokens.replyTokens } : null,
  };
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
