import type { Agent, StageId } from '../model/agent';
import { stageById } from '../model/stages';
import { quote, quoteList } from '../syntax/wording';
import type { Answer, Deed } from './answer';
import type { Cause, Comparison, Difference, Findings, Gap, Obstacle } from './findings';
import type { Scope } from './plan';

/** The findings as plain data. Its keys are those of the JSON report. */
export interface FindingsReport {
  /** `withoutModel` is the part of `same` and `different` that the file alone decided. */
  readonly moments: Readonly<Record<'same' | 'different' | 'notCompared' | 'withoutModel', number>>;
  /** The commonest first. */
  readonly differences: readonly ReportedDifference[];
  readonly notCompared: readonly ReportedGap[];
}

export interface ReportedDifference extends Readonly<Record<'logged' | 'now', string>> {
  readonly cause: Cause;
  /** A state's name or a node's id. Null for an agent without states. */
  readonly state: string | null;
  readonly title: string | null;
  readonly base: string | null;
  /** Where the same moves and calls were made, the arguments that differ. */
  readonly arguments: readonly string[];
  readonly moments: number;
  /** The moments in the state that a model was asked or, if the file decided these, that it decided. */
  readonly outOf: number;
  readonly calls: readonly string[];
  readonly examples: readonly Example[];
}

export interface Example extends Pick<Comparison, 'call' | 'file' | 'turn' | 'event'> {
  readonly caller: string | null;
  readonly logged: ReportedAnswer;
  readonly base: ReportedAnswer | null;
  readonly now: ReportedAnswer;
}

export interface ReportedAnswer {
  readonly said: string;
  readonly did: readonly Omit<Deed, 'asked'>[];
}

export interface ReportedGap {
  readonly reason: Obstacle;
  readonly message: string;
  readonly moments: number;
  readonly calls: number;
}

export function reportOn(findings: Findings, scope: Scope): FindingsReport {
  const { same, withoutModel, differences, gaps } = findings;
  return {
    moments: { same, different: sumOf(differences), notCompared: sumOf(gaps), withoutModel },
    differences: differences.map((each) =>
      reportedDifference(each, findings.comparedLike(each.examples[0]), scope),
    ),
    notCompared: gaps.map((gap) => ({
      reason: gap.obstacle,
      message: describeGap(gap, scope),
      moments: gap.moments,
      calls: gap.calls.size,
    })),
  };
}

function reportedDifference(
  { cause, stage, arguments: names, moments, calls, examples }: Difference,
  outOf: number,
  scope: Scope,
): ReportedDifference {
  const [{ logged, base, now }] = examples;
  const aside = names.length > 0 ? `, differing in ${quoteList(names)}` : '';
  return {
    cause,
    state: stage ?? null,
    title: stage === undefined ? null : titleIn(scope, stage),
    logged: describeAnswer(logged, scope),
    base: base ? describeAnswer(base, scope) : null,
    now: describeAnswer(now, scope) + aside,
    arguments: names,
    moments,
    outOf,
    calls: [...calls],
    examples: examples.map(exampleOf),
  };
}

function exampleOf({ call, file, turn, event, caller, logged, base, now }: Comparison): Example {
  return {
    call,
    file,
    turn,
    event,
    caller: caller ?? null,
    logged: reportedAnswer(logged),
    base: base ? reportedAnswer(base) : null,
    now: reportedAnswer(now),
  };
}

function reportedAnswer({ words, deeds }: Answer): ReportedAnswer {
  const did = deeds.map(({ kind, name, arguments: values }) => ({ kind, name, arguments: values }));
  return { said: words, did };
}

function describeAnswer({ deeds }: Answer, scope: Scope): string {
  const phrases = deeds.map(({ kind, name }) => {
    if (kind === 'move') {
      return `moved to ${quote(titleIn(scope, name as StageId))}`;
    }
    return `called ${quote(name)}${kind === 'refused' ? ', which would be refused' : ''}`;
  });
  return phrases.join(' and ') || (scope.agent.stages.length > 0 ? 'stayed' : 'only spoke');
}

function describeGap({ obstacle, detail = '' }: Gap, { agent, limit }: Scope): string {
  switch (obstacle) {
    case 'failed':
      return detail;
    case 'stopped':
      return 'Stopped before the model had answered.';
    case 'missing-state':
      return `Today's file has no ${agent.dialect.stageNoun} ${quote(detail)}.`;
    case 'no-route':
      return 'The log has words only, and shows no moves or tool calls to compare with.';
    case 'unclear':
      return 'The log does not show what a node did by itself: the caller spoke first, or its tool is not logged.';
    case 'limit':
      return `Not asked, since the limit is ${limit}.`;
  }
}

function titleIn({ agent, base }: Scope, id: StageId): string {
  const titleBy = (version: Agent | undefined) => version && stageById(version, id)?.title;
  return titleBy(agent) ?? titleBy(base) ?? id;
}

function sumOf(groups: readonly { readonly moments: number }[]): number {
  return groups.reduce((sum, { moments }) => sum + moments, 0);
}
