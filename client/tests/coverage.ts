import * as vscode from 'vscode';
import { shareOf, type AgentCoverage } from '../../core/api/tests/coverage';
import { reachedIn, type CoveredPart } from '../../core/scenarios/coverage';
import type { Graphs } from '../graph';
import { locatorFor } from './locations';

/** Shows what some conversations reached, on the agent's file and on its graph. */
export function showCoverage(run: vscode.TestRun, graphs: Graphs, coverage: AgentCoverage): void {
  const uri = vscode.Uri.parse(coverage.path);
  run.addCoverage(new CoveredFile(uri, coverage));
  graphs.setCoverage(uri, reachedIn(coverage));
}

export function loadDetails(
  _: vscode.TestRun,
  file: vscode.FileCoverage,
): Promise<vscode.FileCoverageDetail[]> {
  return Promise.resolve(file instanceof CoveredFile ? file.details : []);
}

/** The editor counts statements, branches and functions. Here those are tools, edges and states. */
class CoveredFile extends vscode.FileCoverage {
  readonly details: vscode.FileCoverageDetail[];

  constructor(uri: vscode.Uri, { text, dialect, states, edges, tools }: AgentCoverage) {
    super(uri, countOf(tools), countOf(edges), countOf(states));
    const locate = locatorFor(uri, text);
    const labelled = [
      ...states.map((part) => ({ ...part, label: `${dialect.stageNoun} ${part.label}` })),
      ...edges.map((part) => ({ ...part, label: `edge ${part.label}` })),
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
  const { covered, total } = shareOf(parts);
  return new vscode.TestCoverageCount(covered, total);
}
