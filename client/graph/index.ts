import * as vscode from 'vscode';
import { mayBeAgentDocument } from '../agent-documents';
import type { Chats } from '../chat';
import { AgentSource } from '../chat/agent-source';
import type { LanguageServer } from '../language-server';
import { originOf } from '../prompt-editor/uris';
import { exportGraphOf } from './export';
import type { Coverage } from './overlays';
import { GraphPanels, VIEW_TYPE } from './panels';
import type { MenuContext } from './protocol';

/** The graphs, for the features that draw on them. */
export interface Graphs {
  /** Marks what tests have reached on the file's graph, now or whenever it is opened. */
  setCoverage(uri: vscode.Uri, coverage: Coverage | undefined): void;
}

/** The context menu has a command `agentJson.graph.NAME` for each `agentJson.NAME` of these. */
const MENU_COMMANDS = [
  'editPrompt',
  'showModelView',
  'openChat',
  'renameState',
  'addTransition',
  'setStartingState',
  'deleteState',
  'addState',
];

export function register(
  { extensionUri, subscriptions }: vscode.ExtensionContext,
  server: LanguageServer,
  chats: Chats,
): Graphs {
  const coverages = new Map<string, Coverage | undefined>();
  const setCoverage = (uri: vscode.Uri, coverage: Coverage | undefined): void => {
    coverages.set(uri.toString(), coverage);
    panels.find(uri)?.mark();
  };
  const panels = new GraphPanels({
    extensionUri,
    server,
    overlaysOf: (uri) => ({ route: chats.routeOf(uri), coverage: coverages.get(uri.toString()) }),
    hideCoverage: (uri) => setCoverage(uri, undefined),
  });

  const { registerCommand } = vscode.commands;
  subscriptions.push(
    panels.follow(),
    chats.onDidChangeRoute((uri) => panels.find(uri)?.mark()),
    vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, panels),
    registerCommand('agentJson.showGraph', (given: unknown) => {
      const uri = chooseFile(given, panels);
      if (uri) {
        panels.open(uri);
      }
    }),
    registerCommand('agentJson.exportGraph', async (given: unknown) => {
      const uri = chooseFile(given, panels);
      if (uri) {
        await (panels.find(uri)?.export() ?? exportGraphOf(new AgentSource(uri), server));
      }
    }),
    ...MENU_COMMANDS.map((name) =>
      registerCommand(`agentJson.graph.${name}`, (menu?: MenuContext) => {
        const panel = menu && panels.find(vscode.Uri.parse(menu.uri));
        return panel?.run(`agentJson.${name}`, name === 'addState' ? undefined : menu?.id);
      }),
    ),
  );
  return { setCoverage };
}

/** The file that a command was given, or else the one that the person is at. */
function chooseFile(given: unknown, { active }: GraphPanels): vscode.Uri | undefined {
  if (typeof given === 'string' || given instanceof vscode.Uri) {
    return vscode.Uri.parse(given.toString());
  }
  const { activeTextEditor, visibleTextEditors } = vscode.window;
  const inView = [activeTextEditor, ...visibleTextEditors].find(
    (editor) => editor && mayBeAgentDocument(editor.document),
  );
  const tab = activeTextEditor && originOf(activeTextEditor.document.uri);
  const uri = active?.source.uri ?? tab?.file ?? inView?.document.uri;
  if (!uri) {
    void vscode.window.showInformationMessage('Open an agent file to draw its graph.');
  }
  return uri;
}
