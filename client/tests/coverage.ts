import * as vscode from 'vscode';
import type { ExitId, StageId } from '../../core/model/agent';
import type { RunEvent } from '../../core/runtime/log/events';
import { coverageOf, type Coverage, type CoveredPart } from '../../core/scenarios/coverage';
import type { Graphs } from '../graph';
import type { AgentDocument } from './test-document';

/** Shows what some conversations reached, on the agent's file and on its graph. */
export function showCoverage(
  run: vscode.TestRun,
  graphs: Graphs,
  document: AgentDocument,
  logs: readonly (readonly RunEvent[])[],
): void {
  const coverage = coverageOf(document.agent, logs);
  run.addCoverage(new AgentCoverage(document, coverage));
  graphs.setCoverage(document.uri, {
    stages: reached(coverage.states).map(({ name }) => name as StageId),
    exits: reached(coverage.edges).map(({ state = '', name }) => ({
      from: state as StageId,
      exit: name as ExitId,
    })),
  });
}

export function loadDetails(
  _: vscode.TestRun,
  file: vscode.FileCoverage,
): Promise<vscode.FileCoverageDetail[]> {
  return Promise.resolve(file instanceof AgentCoverage ? file.details : []);
}

/** The editor counts statements, branches and functions. Here those are tools, edges and states. */
class AgentCoverage extends vscode.FileCoverage {
  readonly details: vscode.FileCoverageDetail[];

  constructor({ uri, locate }: AgentDocument, { states, edges, tools }: Coverage) {
    super(uri, countOf(tools), countOf(edges), countOf(states));
    const labelled = [
      ...states.map((part) => ({ ...part, label: `state ${part.name}` })),
      ...edges.map((part) => ({ ...part, label: `edge ${part.state ?? ''} → ${part.name}` })),
      ...tools.map((part) => ({ ...part, label: `tool ${part.name}` })),
    ];
    // A state's own mark stays on its name, so that it does not hide those of its edges and tools.
    const marked = [
      ...states.map((state) => ({ ...state, span: state.nameSpan })),
      ...edges,
      ...tools,
    ];
    // The coverage view lists only declarations, and the text editor colours only statements.
    this.details = [
      ...labelled.map(
        ({ label, count, span }) =>
          new vscode.DeclarationCoverage(label, count, locate(span).range),
      ),
      ...marked.map(({ count, span }) => new vscode.StatementCoverage(count, locate(span).range)),
    ];
  }
}

function countOf(parts: readonly CoveredPart[]): vscode.TestCoverageCount {
  return new vscode.TestCoverageCount(reached(parts).length, parts.length);
}

function reached(parts: readonly CoveredPart[]): CoveredPart[] {
  return parts.filter(({ count }) => count > 0);
}
