import * as vscode from 'vscode';
import { aloneOnTheirLine, lensRows } from '../../core/features/navigation/lens-rows';
import { emptySpanAt } from '../../core/syntax/span';
import { LANGUAGE_ID } from '../../server/protocol/initialization';
import { readAgentDocument } from '../agent-documents';
import { rangeIn } from '../editors';
import type { Shelf } from './shelf';
import { trafficText } from './traffic';

export const SHOW_CALLS_COMMAND = 'agentJson.showCalls';

/** Above each state or node, how many of the loaded calls came there. */
export class CallLenses implements vscode.CodeLensProvider, vscode.Disposable {
  readonly onDidChangeCodeLenses: vscode.Event<void>;
  readonly #registration: vscode.Disposable;

  constructor(private readonly shelf: Shelf) {
    this.onDidChangeCodeLenses = shelf.onDidChange;
    this.#registration = vscode.languages.registerCodeLensProvider([LANGUAGE_ID, 'json'], this);
  }

  provideCodeLenses(document: vscode.TextDocument): vscode.CodeLens[] {
    const report = this.shelf.find(document.uri)?.reading?.result.report;
    const agent = report?.routed ? readAgentDocument(document).agent : undefined;
    if (!report || !agent) {
      return [];
    }
    const stages = new Map(report.stages.map((stage) => [stage.id, stage]));
    const rows = lensRows(agent).map(({ offset, target }) => ({
      range: rangeIn(document, emptySpanAt(offset)),
      stage: typeof target === 'string' ? stages.get(target) : undefined,
    }));
    return aloneOnTheirLine(rows).flatMap(({ range, stage }) => {
      if (!stage) {
        return [];
      }
      // Without a command, a lens is a label.
      const command = stage.calls > 0 ? SHOW_CALLS_COMMAND : '';
      const title = trafficText(stage);
      return new vscode.CodeLens(range, { title, command, arguments: [document.uri, stage.id] });
    });
  }

  dispose(): void {
    this.#registration.dispose();
  }
}
