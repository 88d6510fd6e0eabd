import { soundAgentOf, type AgentFile } from '../../dialects/agent-file';
import { toEdits } from '../../edits/to-edits';
import type { Agent } from '../../model/agent';
import { stageAt } from '../../model/stages';
import type { Finding, Fix } from '../../rules/rule';
import { nodesAround } from '../../syntax/json-node';
import { isIntact } from '../../syntax/json-tree';
import type { Span } from '../../syntax/span';
import type { TextEdit } from '../../syntax/text-edit';
import { refactorsAt } from '../refactors/offers';
import type { Refactor } from '../refactors/refactors';
import { findingsAt } from './findings-at';

export interface QuickFix extends Fix {
  /** The findings that it mends. */
  readonly findings: Finding[];
  /** Whether it is the best fix of one of them. */
  readonly isPreferred: boolean;
}

export interface ReadyRefactor extends Omit<Refactor, 'changes'> {
  readonly edits: readonly TextEdit[];
}

/** A selection can cover thousands of findings, and a fix can take a walk through the agent. */
const MAX_FINDINGS = 50;

/** The fixes for the findings that a selection touches. One that mends several is listed once. */
export function quickFixesIn(findings: readonly Finding[], selection: Span): QuickFix[] {
  const touched = findingsAt(findings, selection).filter(({ fixes }) => fixes);
  const byEdits = new Map<string, QuickFix>();
  for (const finding of touched.slice(0, MAX_FINDINGS)) {
    const fixes = finding.fixes?.() ?? [];
    for (const [index, fix] of fixes.entries()) {
      const key = fix.job ?? JSON.stringify(fix.edits);
      const isPreferred = index === 0 && !fix.isGuess;
      const known = byEdits.get(key) ?? { ...fix, findings: [], isPreferred };
      known.findings.push(finding);
      byEdits.set(key, known);
    }
  }
  return [...byEdits.values()].filter((fix) => fix.job ?? fix.edits.length > 0);
}

/** None where the file's structure is in doubt. */
export function readyRefactorsAt(file: AgentFile, offset: number): ReadyRefactor[] {
  const agent = isIntact(file.tree) ? soundAgentOf(file) : undefined;
  if (!agent || 'reason' in agent) {
    return [];
  }
  return refactorsAt(agent, offset)
    .map(({ changes, ...rest }) => ({
      ...rest,
      edits: toEdits(file.tree.text, agent.node, changes),
    }))
    .filter(({ edits }) => edits.length > 0);
}

/** Whether the cursor is in running text, where an unasked offer would only distract. */
export function isInProse(agent: Agent, offset: number): boolean {
  const node = nodesAround(agent.node, offset).at(-1);
  const isNameOfNode = agent.dialect.kind === 'flow' && node === stageAt(agent, offset)?.label;
  return node?.kind === 'string' && !isNameOfNode && !/^[\w-]+$/.test(node.value);
}
