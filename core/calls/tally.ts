import type { Agent } from '../model/agent';
import { groupedBy } from '../syntax/grouped';
import { counted } from '../syntax/wording';
import { keyOfCause } from './problem';
import type { CallsReport, CallSummary, ProblemGroup, Spread } from './report';
import { edgeTraffic, endingsOf, stageTraffic } from './traffic';

export function tally(
  agent: Agent,
  calls: readonly CallSummary[],
  { skipped, notes }: Pick<CallsReport, 'skipped' | 'notes'>,
): CallsReport {
  const connected = calls.filter(({ status }) => status !== 'not-connected');
  return {
    calls,
    routed: calls.filter(({ path }) => path.length > 0).length,
    stages: stageTraffic(agent, calls),
    edges: edgeTraffic(agent, calls),
    endings: endingsOf(calls),
    problems: groupProblems(calls),
    latencyMs: spreadOf(connected.map(({ latencyMs }) => latencyMs)),
    durationMs: spreadOf(connected.map(({ durationMs }) => durationMs)),
    costUsd: spreadOf(calls.map(({ costUsd }) => costUsd)),
    skipped,
    notes: [...notes, ...whatLogsLack(calls)],
  };
}

function groupProblems(calls: readonly CallSummary[]): ProblemGroup[] {
  const found = calls.flatMap((call) => call.problems.map((problem) => ({ call, problem })));
  const groups = groupedBy(found, ({ problem }) => keyOfCause(problem));
  return Array.from(groups.values(), (group): ProblemGroup => {
    const { kind, stage, message, span } = group[0].problem;
    return {
      kind,
      stage: group.every(({ problem }) => problem.stage === stage) ? stage : undefined,
      message,
      span,
      calls: group.map(({ call: { id, file }, problem: { stage, event, turn, detail } }) => ({
        id,
        file,
        stage,
        event,
        turn,
        detail,
      })),
    };
  }).sort(
    (one, other) => other.calls.length - one.calls.length || one.span.start - other.span.start,
  );
}

function spreadOf(figures: readonly (number | undefined)[]): Spread | undefined {
  const known = figures.filter((each) => each !== undefined).sort((one, other) => one - other);
  const atRank = (share: number): number => known[Math.ceil(share * known.length) - 1] ?? 0;
  // Sums of cents pick up noise in their last digits.
  const total = Number(known.reduce((sum, each) => sum + each, 0).toPrecision(12));
  return known.length > 0
    ? { calls: known.length, total, median: atRank(0.5), p90: atRank(0.9), max: atRank(1) }
    : undefined;
}

function whatLogsLack(calls: readonly CallSummary[]): string[] {
  const ended = calls.filter(({ status }) => status === 'ended');
  const lacks = [
    {
      calls: ended.filter(({ hasWords, hasRoute }) => hasWords && !hasRoute),
      what: "with words, but no moves or tool calls, as in Dialgem's logs. The route is unknown, and only the words were checked",
    },
    {
      calls: ended.filter(({ hasWords }) => !hasWords),
      what: 'without a transcript, so nothing was checked. Privacy settings and lists of calls leave it out',
    },
    {
      calls: calls.filter(({ hasUnreadItems }) => hasUnreadItems),
      what: 'with items of an unknown role, which were not checked',
    },
    {
      calls: calls.filter(({ isScrubbed }) => isScrubbed),
      what: 'with a scrubbed transcript, where a variable that seems unset breaks no guarantee',
    },
    {
      calls: calls.filter(({ status }) => status === 'ongoing'),
      what: 'still going on when logged, and so without an ending',
    },
    {
      calls: calls.filter(({ status }) => status === 'not-connected'),
      what: 'not connected when logged',
    },
  ];
  return lacks
    .filter((lack) => lack.calls.length > 0)
    .map((lack) => `${counted(lack.calls.length, 'call')} ${lack.what}.`);
}
