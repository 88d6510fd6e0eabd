import * as vscode from 'vscode';
import type { Traffic } from '../../core/features/graph/traffic';
import { AgentSource } from '../agent-source';
import type { Chats } from '../chat';
import { agentFileFor } from '../current-agent';
import type { LanguageServer } from '../language-server';
import type { Followers } from '../prompt-editor/followers';
import { exportGraphOf } from './export';
import type { Overlays, Reached } from './overlays';
import { GraphPanels, VIEW_TYPE } from './panels';
import type { MenuContext } from './protocol';

/** The graphs, for the features that draw on them. */
export interface Graphs {
  /** Marks what tests have reached on the file's graph, now or whenever it is opened. */
  setCoverage(uri: vscode.Uri, coverage: Reached | undefined): void;
  /** Makes the file's graph a map of real calls, in the same way. */
  setTraffic(uri: vscode.Uri, traffic: Traffic | undefined): void;
}

/** The context menu has a command `agentJson.graph.NAME` for each `agentJson.NAME` of these. */
const MENU_COMMANDS = [
  'editPrompt',
  'showModelView',
  'openChat',
  'showCalls',
  'renameState',
  'renameNode',
  'addTransition',
  'addEdge',
  'setStartingState',
  'setStartNode',
  'deleteState',
  'deleteNode',
  'deleteTransition',
  'deleteEdge',
  'addState',
  'addNode',
];

export function register(
  { extensionUri, subscriptions }: vscode.ExtensionContext,
  server: LanguageServer,
  followers: Followers,
  chats: Chats,
): Graphs {
  const overlays = new Map<string, Overlays>();
  const lay = (uri: vscode.Uri, changes: Overlays): void => {
    overlays.set(uri.toString(), { ...overlays.get(uri.toString()), ...changes });
    panels.find(uri)?.mark();
  };
  const panels = new GraphPanels({
    extensionUri,
    server,
    followers,
    overlaysOf: (uri) => ({ ...overlays.get(uri.toString()), route: chats.routeOf(uri) }),
    hideCoverage: (uri) => lay(uri, { coverage: undefined }),
  });

  const panelOf = (menu?: MenuContext) => menu && panels.find(vscode.Uri.parse(menu.uri));
  const { registerCommand } = vscode.commands;
  subscriptions.push(
    panels.follow(),
    chats.onDidChangeRoute((uri) => panels.find(uri)?.mark()),
    vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, panels),
    registerCommand('agentJson.showGraph', (given: unknown) => {
      const uri = agentFileFor(given);
      if (uri) {
        panels.open(uri);
      }
    }),
    registerCommand('agentJson.exportGraph', async (given: unknown) => {
      const uri = agentFileFor(given);
      if (uri) {
        await (panels.find(uri)?.export() ?? exportGraphOf(new AgentSource(uri), server));
      }
    }),
    registerCommand('agentJson.graph.showNeighbours', (menu?: MenuContext) => {
      if (menu?.id !== undefined) {
        panelOf(menu)?.showNeighbours(menu.id);
      }
    }),
    ...MENU_COMMANDS.map((name) =>
      registerCommand(`agentJson.graph.${name}`, (menu?: MenuContext) =>
        panelOf(menu)?.run(`agentJson.${name}`, name === 'addState' ? undefined : menu?.id),
      ),
    ),
  );
  return {
    setCoverage: (uri, coverage) => lay(uri, { coverage }),
    setTraffic: (uri, traffic) => lay(uri, { traffic }),
  };
}
