import * as vscode from 'vscode';
import type { Agent } from '../core/model/agent';
import { mayBeAgentDocument, readAgentDocument } from './agent-documents';
import type { AgentSource } from './agent-source';
import { openDocumentAt } from './workspace-files';

/** The agent file that a document such as a prompt's tab is about, if it is of that kind. */
type FileFinder = (document: vscode.Uri) => vscode.Uri | undefined;

/** For the `when` clauses in package.json. */
const CONTEXT_KEYS = {
  isInView: 'agentJson.agentInView',
  isSinglePromptInView: 'agentJson.singlePromptInView',
  areStatesInView: 'agentJson.statesInView',
  isFlowInView: 'agentJson.flowInView',
  isGraphInView: 'agentJson.graphInView',
  /** The visible agents whose language is still `json`. */
  detectedFiles: 'agentJson.detectedFiles',
};

/** How long a pause in typing the menus wait for. */
const PAUSE_MS = 300;

const panels = new Map<vscode.WebviewPanel, Pick<AgentSource, 'uri'>>();
const finders = new Set<FileFinder>();
const verdicts = new WeakMap<vscode.TextDocument, { version: number; holdsAgent: boolean }>();

/** Keeps the menus told of whether there is an agent for a command to work on. */
export function register({ subscriptions }: vscode.ExtensionContext): void {
  let timer: NodeJS.Timeout | undefined;
  subscriptions.push(
    vscode.window.onDidChangeVisibleTextEditors(updateMenus),
    vscode.window.onDidChangeActiveTextEditor(updateMenus),
    // This one also fires when a document's language changes.
    vscode.workspace.onDidOpenTextDocument(updateMenus),
    vscode.workspace.onDidSaveTextDocument(updateMenus),
    // An edit can add an agent's first state, or delete its last.
    vscode.workspace.onDidChangeTextDocument(({ document }) => {
      if (verdicts.get(document)?.holdsAgent ?? mayBeAgentDocument(document)) {
        clearTimeout(timer);
        timer = setTimeout(updateMenus, PAUSE_MS);
      }
    }),
    new vscode.Disposable(() => clearTimeout(timer)),
  );
  updateMenus();
}

/** The agent file that a command is meant for. If there is none, this tells the person. */
export function agentFileFor(given: unknown): vscode.Uri | undefined {
  // A language server can pass a URI only as a string, and a key binding passes what it likes.
  const uri = typeof given === 'string' ? vscode.Uri.parse(given) : given;
  const file = uri instanceof vscode.Uri ? (fileBehind(uri) ?? uri) : agentFileInView();
  if (!file) {
    void vscode.window.showInformationMessage('Open an agent file first.');
  }
  return file;
}

/** The agent file of the tab that has the focus, or else of one that is visible beside it. */
export function agentFileInView(): vscode.Uri | undefined {
  const { activeTextEditor, visibleTextEditors } = vscode.window;
  const ofPanels = (state: 'active' | 'visible'): vscode.Uri | undefined =>
    [...panels].find(([panel]) => panel[state])?.[1].uri;
  const ofEditors = [activeTextEditor, ...visibleTextEditors]
    .flatMap((editor) => editor?.document ?? [])
    .map((document) => (holdsAgent(document) ? document.uri : fileBehind(document.uri)));
  return ofPanels('active') ?? ofEditors.find(Boolean) ?? ofPanels('visible');
}

/** Lets a panel stand for its agent file until it closes. */
export function trackPanel(panel: vscode.WebviewPanel, source: Pick<AgentSource, 'uri'>): void {
  panels.set(panel, source);
  panel.onDidChangeViewState(updateMenus);
  panel.onDidDispose(() => {
    panels.delete(panel);
    updateMenus();
  });
  updateMenus();
}

/** Lets one kind of document stand for the agent file that it is about. */
export function trackDocuments(finder: FileFinder): vscode.Disposable {
  finders.add(finder);
  updateMenus();
  return new vscode.Disposable(() => finders.delete(finder));
}

/** An agent in a file that is named and opened as plain JSON. */
export function isDetectedAgent(document: vscode.TextDocument): boolean {
  return document.languageId === 'json' && holdsAgent(document);
}

function holdsAgent(document: vscode.TextDocument): boolean {
  if (document.languageId !== 'json') {
    return mayBeAgentDocument(document);
  }
  const { version } = document;
  const verdict = verdicts.get(document);
  if (verdict?.version === version) {
    return verdict.holdsAgent;
  }
  const holds = mayBeAgentDocument(document) && readAgentDocument(document).agent !== undefined;
  verdicts.set(document, { version, holdsAgent: holds });
  return holds;
}

function fileBehind(document: vscode.Uri): vscode.Uri | undefined {
  return [...finders].map((finder) => finder(document)).find(Boolean);
}

function updateMenus(): void {
  const detected = vscode.window.visibleTextEditors
    .filter(({ document }) => isDetectedAgent(document))
    .map(({ document }) => document.uri);
  const { executeCommand } = vscode.commands;
  void executeCommand('setContext', CONTEXT_KEYS.detectedFiles, detected);
  const inView = agentFileInView();
  void executeCommand('setContext', CONTEXT_KEYS.isInView, inView !== undefined);
  const showsGraph = [...panels.keys()].some(
    ({ viewType, visible }) => visible && viewType === 'agentJson.graph',
  );
  void executeCommand('setContext', CONTEXT_KEYS.isGraphInView, showsGraph);
  // A test file's agent may be closed, and is then not known to be of any kind.
  const document = inView && openDocumentAt(inView);
  const agent = document && readAgentDocument(document).agent;
  const kind = agent && kindOf(agent);
  void executeCommand('setContext', CONTEXT_KEYS.isSinglePromptInView, kind === 'single prompt');
  void executeCommand('setContext', CONTEXT_KEYS.areStatesInView, kind === 'states');
  void executeCommand('setContext', CONTEXT_KEYS.isFlowInView, kind === 'flow');
}

function kindOf({ dialect, stages }: Agent): 'single prompt' | 'states' | 'flow' {
  if (dialect.kind === 'flow') {
    return 'flow';
  }
  return stages.length > 0 ? 'states' : 'single prompt';
}
