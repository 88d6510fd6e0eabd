import type { AgentFile } from '../dialects/agent-file';
import type { Agent } from '../model/agent';
import type { JsonString } from '../syntax/json-string';
import type { Span } from '../syntax/span';
import { differenceBetween, type Difference } from '../syntax/text-difference';
import type { Finding } from './rule';

/** How two versions of a file differ, if they do so at most between the quotes of one prompt. */
export function promptEditBetween(before: AgentFile, after: AgentFile): Difference | undefined {
  if (before === after) {
    return { start: 0, end: 0, growth: 0 };
  }
  const hasProblems = before.tree.problems.length + after.tree.problems.length > 0;
  if (!before.agent || !after.agent || hasProblems) {
    return undefined;
  }
  const difference = differenceBetween(before.tree.text, after.tree.text);
  const old = promptAround(before.agent, difference.start)?.span;
  const edited = promptAround(after.agent, difference.start)?.span;
  const isSamePrompt =
    old && edited?.start === old.start && edited.end === old.end + difference.growth;
  return isSamePrompt && difference.end < old.end ? difference : undefined;
}

/** The findings of a rule that ignores prompts, as they are after the edit. */
export function movedFindings(
  findings: readonly Finding[],
  { end, growth }: Difference,
  checkAnew: () => readonly Finding[],
): Finding[] {
  const move = (offset: number): number => (offset > end ? offset + growth : offset);
  const moved = (span: Span): Span => ({ start: move(span.start), end: move(span.end) });
  // Fixes hold on to their version of the file, so they come from a new check, once one is wanted.
  let fresh: readonly Finding[] | undefined;
  const fixesAt = (index: number) => () => (fresh ??= checkAnew())[index]?.fixes?.() ?? [];

  return findings.map(({ rule, severity, span, message, related, fixes }, index) => ({
    rule,
    severity,
    message,
    span: moved(span),
    related: related?.map((each) => ({ span: moved(each.span), message: each.message })),
    fixes: fixes && fixesAt(index),
  }));
}

function promptAround(agent: Agent, offset: number): JsonString | undefined {
  return [agent.generalPrompt, ...agent.states.map((state) => state.prompt)].find(
    (prompt) => prompt && prompt.span.start < offset && offset < prompt.span.end,
  );
}
