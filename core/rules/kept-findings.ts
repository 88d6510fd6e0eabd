import { shifted, type Span } from '../syntax/span';
import { differenceBetween } from '../syntax/text-difference';
import type { Finding } from './rule';

/** A finding without its fixes, which would hold on to their version of the file. */
export interface KeptFinding extends Omit<Finding, 'fixes'> {
  readonly hasFixes: boolean;
}

/** Findings, with the text that their offsets refer to. */
export interface FindingsInText {
  readonly text: string;
  readonly findings: readonly KeptFinding[];
}

type Move = (span: Span) => Span;

export function keep({ fixes, ...finding }: Finding, move: Move = (span) => span): KeptFinding {
  return movedBy({ ...finding, hasFixes: fixes !== undefined }, move);
}

/** Kept findings at today's offsets. Their fixes come from a new check, once one is wanted. */
export function revive(
  kept: readonly KeptFinding[],
  checkAnew: () => readonly Finding[],
  move: Move = (span) => span,
): Finding[] {
  let fresh: readonly Finding[] | undefined;
  return kept.map(({ rule, severity, message, span, related, hasFixes }, index) => ({
    rule,
    severity,
    message,
    span: move(span),
    related: related?.map((each) => ({ span: move(each.span), message: each.message })),
    fixes: hasFixes ? () => (fresh ??= checkAnew())[index]?.fixes?.() ?? [] : undefined,
  }));
}

/** The same findings in a later text. Nothing if the edit has touched one of their places. */
export function followEdit(earlier: FindingsInText, text: string): KeptFinding[] | undefined {
  if (earlier.findings.length === 0 || earlier.text === text) {
    return [...earlier.findings];
  }
  const { start, end, growth } = differenceBetween(earlier.text, text);
  const isTouched = ({ span }: { span: Span }): boolean => span.start <= end && start <= span.end;
  if (earlier.findings.some((each) => isTouched(each) || each.related?.some(isTouched))) {
    return undefined;
  }
  const move: Move = (span) => (span.start > end ? shifted(span, growth) : span);
  return earlier.findings.map((each) => movedBy(each, move));
}

function movedBy(finding: KeptFinding, move: Move): KeptFinding {
  const { rule, severity, message, span, related, hasFixes } = finding;
  return {
    rule,
    severity,
    message,
    span: move(span),
    related: related?.map((each) => ({ span: move(each.span), message: each.message })),
    hasFixes,
  };
}
