import * as vscode from 'vscode';
import type { RunEvent } from '../../core/runtime/log/events';
import type { CallLog } from '../../core/runtime/transcripts/call-log';
import { agentFileFor } from '../current-agent';
import type { LanguageServer } from '../language-server';
import type { Models } from '../models';
import { LiveCallSettings } from './live-calls';
import type { ChatPanel } from './panel';
import { ChatPanels, VIEW_TYPE } from './panels';
import type { ChatRoute } from '../../core/chat/route';
import { RouteMarks } from './route-marks';
import { SavedChats } from './saved-chats';
import type { CallRecord } from '../../core/chat/storage';

/** The test chats, for the features that show, save or supply their conversations. */
export interface Chats {
  /** Nothing while the file has no conversation. */
  routeOf(uri: vscode.Uri): ChatRoute | undefined;
  /** Fires with a file whose route may have changed. */
  readonly onDidChangeRoute: vscode.Event<vscode.Uri>;
  /** The conversation in the file's chat, or else in the one that had the focus last. */
  logOf(uri?: vscode.Uri): (CallRecord & { readonly uri: vscode.Uri }) | undefined;
  /** Shows a log in the file's chat. Nothing runs until the person asks for it. */
  openLog(uri: vscode.Uri, events: readonly RunEvent[]): Promise<void>;
  /** Shows a real call there, at one of the events that `followLog` gives. Rejects with a fit message. */
  openCall(uri: vscode.Uri, log: CallLog, event?: number): Promise<void>;
}

export function register(
  context: vscode.ExtensionContext,
  server: LanguageServer,
  models: Models,
): Chats {
  const liveCalls = new LiveCallSettings(context);
  const marks = new RouteMarks();
  const routeChanged = new vscode.EventEmitter<vscode.Uri>();
  const onChange = ({ source }: ChatPanel): void => routeChanged.fire(source.uri);
  const saved = new SavedChats(context.workspaceState);
  const panels = new ChatPanels({ context, server, models, liveCalls, saved, onChange });

  const markEditors = (): void => {
    for (const editor of vscode.window.visibleTextEditors) {
      const panel = panels.find(editor.document.uri);
      const route = panel?.chat.route;
      const agent = panel?.source.agent();
      if (!route || !agent) {
        marks.clear(editor);
      } else if (!('reason' in agent)) {
        // While the file is half typed, the marks that it has move with the text.
        marks.draw(editor, agent, route);
      }
    }
  };

  const { registerCommand } = vscode.commands;
  context.subscriptions.push(
    marks,
    routeChanged,
    panels.followTabs(),
    routeChanged.event(markEditors),
    vscode.window.onDidChangeVisibleTextEditors(markEditors),
    vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, panels),
    registerCommand('agentJson.openChat', async (uri: unknown, stateName: unknown) => {
      const panel = await openFor(panels, uri);
      if (typeof stateName === 'string') {
        panel?.chat.showSetup(stateName);
      }
    }),
    registerCommand('agentJson.openCall', async (uri: unknown) => {
      const panel = await openFor(panels, uri);
      await panel?.handle({ type: 'open-call' });
    }),
    registerCommand('agentJson.exportChat', () => panels.latest?.handle({ type: 'export' })),
    registerCommand('agentJson.setSigningKey', () => liveCalls.editSigningKey()),
    registerCommand('agentJson.revokeAllowedHosts', () => liveCalls.revokeHosts()),
  );

  return {
    routeOf: (uri) => panels.find(uri)?.chat.route,
    onDidChangeRoute: routeChanged.event,
    logOf(uri) {
      const panel = uri ? panels.find(uri) : panels.latest;
      const call = panel?.chat.memory.call;
      return call && { ...call, uri: panel.source.uri };
    },
    async openLog(uri, events) {
      const panel = await panels.open(uri);
      const chosenState = events.find((event) => event.type === 'started')?.state;
      panel.chat.load({ events, chosenState });
    },
    async openCall(uri, log, event) {
      const panel = await panels.open(uri);
      panel.chat.openLog(log, event);
    },
  };
}

async function openFor(panels: ChatPanels, given: unknown): Promise<ChatPanel | undefined> {
  const uri = agentFileFor(given);
  return uri && panels.open(uri);
}
