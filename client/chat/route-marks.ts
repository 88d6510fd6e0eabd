import * as vscode from 'vscode';
import type { Agent, StageId } from '../../core/model/agent';
import { stageById } from '../../core/model/stages';
import { spanOfName } from '../../core/runtime/log/source';
import { rangeIn } from '../editors';
import type { ChatRoute } from '../../core/chat/route';

const MOST_STEPS_LISTED = 5;

/** Marks a call's states in the editor, as a debugger marks its stack frames. */
export class RouteMarks implements vscode.Disposable {
  readonly #current = vscode.window.createTextEditorDecorationType({
    backgroundColor: new vscode.ThemeColor('editor.stackFrameHighlightBackground'),
    outline: '1px solid',
    outlineColor: new vscode.ThemeColor('contrastActiveBorder'),
    overviewRulerColor: new vscode.ThemeColor('debugIcon.breakpointCurrentStackframeForeground'),
    overviewRulerLane: vscode.OverviewRulerLane.Center,
    rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
  });

  readonly #steps = vscode.window.createTextEditorDecorationType({
    after: {
      color: new vscode.ThemeColor('editorCodeLens.foreground'),
      fontStyle: 'italic',
      margin: '0 0 0 2ch',
    },
  });

  draw(editor: vscode.TextEditor, agent: Agent, { current, visited }: ChatRoute): void {
    const { document } = editor;
    const rangesOf = (state: StageId | undefined): vscode.Range[] => {
      const span = spanOfName(stageById(agent, state));
      return span ? [rangeIn(document, span)] : [];
    };
    const labels = [...stepsByState(visited)].flatMap(([state, steps]) =>
      rangesOf(state).map(({ end }) => ({
        range: placeAfter(document, end),
        renderOptions: { after: { contentText: labelOf(steps, state === current) } },
      })),
    );
    editor.setDecorations(this.#current, rangesOf(current));
    editor.setDecorations(this.#steps, labels);
  }

  clear(editor: vscode.TextEditor): void {
    editor.setDecorations(this.#current, []);
    editor.setDecorations(this.#steps, []);
  }

  dispose(): void {
    this.#current.dispose();
    this.#steps.dispose();
  }
}

function stepsByState(visited: readonly StageId[]): Map<StageId, number[]> {
  const steps = new Map<StageId, number[]>();
  visited.forEach((state, index) => {
    const earlier = steps.get(state)?.slice(1 - MOST_STEPS_LISTED) ?? [];
    steps.set(state, [...earlier, index + 1]);
  });
  return steps;
}

function labelOf(steps: readonly number[], isCurrent: boolean): string {
  const listed = `${steps.length === 1 ? 'step' : 'steps'} ${steps.join(', ')}`;
  return isCurrent ? `the chat is here · ${listed}` : `chat ${listed}`;
}

/** Past the comma that follows a name. */
function placeAfter(document: vscode.TextDocument, nameEnd: vscode.Position): vscode.Range {
  const following = new vscode.Range(nameEnd, nameEnd.translate(0, 1));
  const place = document.getText(following) === ',' ? following.end : nameEnd;
  return new vscode.Range(place, place);
}
