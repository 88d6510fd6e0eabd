import { shifted, type Span } from '../syntax/span';
import { differenceBetween } from '../syntax/text-difference';
import type { AgentRule, Finding } from './rule';

/** What one rule has found in one part of an agent. */
export interface Found {
  readonly rule: AgentRule;
  readonly findings: readonly Finding[];
}

/** Where a span of an earlier text is now. Nothing if the edit has touched it. */
export type Move = (span: Span) => Span | undefined;

const NO_FIXES = () => [];

/** For keeping: fixes would hold on to every earlier version of the file. */
export function withoutFixes(found: readonly Found[]): Found[] {
  return found.map(({ rule, findings }) => ({
    rule,
    findings: findings.map((each) => ({ ...each, fixes: each.fixes && NO_FIXES })),
  }));
}

/**
 * Kept findings at today's offsets, or nothing if the edit has touched one of their places. Their
 * fixes come from a new check, once one is wanted.
 */
export function revive(
  kept: readonly Finding[],
  move: Move,
  checkAnew: () => readonly Finding[],
): Finding[] | undefined {
  const isTouched = ({ span }: { span: Span }): boolean => !move(span);
  if (kept.some((each) => isTouched(each) || each.related?.some(isTouched))) {
    return undefined;
  }
  let fresh: readonly Finding[] | undefined;
  return kept.map(({ rule, severity, message, span, related, fixes, reword }, index) => ({
    rule,
    severity,
    message,
    span: move(span) ?? span,
    related: related?.map((each) => ({
      span: move(each.span) ?? each.span,
      message: each.message,
    })),
    fixes: fixes && (() => (fresh ??= checkAnew())[index]?.fixes?.() ?? []),
    reword,
  }));
}

export function moveAlongEdit(before: string, after: string): Move {
  if (before === after) {
    return (span) => span;
  }
  const { start, end, growth } = differenceBetween(before, after);
  return (span) => {
    if (span.start > end) {
      return shifted(span, growth);
    }
    return span.end < start ? span : undefined;
  };
}
