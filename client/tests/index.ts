import * as vscode from 'vscode';
import type { CallLog } from '../../core/runtime/transcripts/call-log';
import type { Chats } from '../chat';
import { trackDocuments } from '../current-agent';
import { asPlainText } from '../foreign-text';
import type { Graphs } from '../graph';
import type { Models } from '../models';
import { coverTheRest, importTestCases } from './add-scenarios';
import { ChatLinks } from './chat-links';
import { Discovery } from './discovery';
import { Explorer } from './explorer';
import { describeError } from './report';
import { saveChat } from './save-chat';
import { pickGuarantees } from './suggest-guarantees';
import { agentNamedIn } from './test-document';

export function register(
  { subscriptions }: vscode.ExtensionContext,
  models: Models,
  chats: Chats,
  graphs: Graphs,
): void {
  const links = new ChatLinks(chats);
  // A test controller brings the Testing view with it, so none is made until there is a test file.
  let explorer: Explorer | undefined;
  const discovery = new Discovery((uri, document) => {
    explorer ??= new Explorer(discovery, { models, graphs, links });
    explorer.show(uri, document);
  });
  void discovery.scan();

  const saveAndReplay = async (given: unknown, log?: CallLog): Promise<void> => {
    const named = given instanceof vscode.Uri ? given : undefined;
    const chat = chats.logOf(named);
    const [uri, call] = [named ?? chat?.uri, log ?? chat];
    if (!uri || !call) {
      throw new Error('Have a conversation in the test chat first.');
    }
    const saved = await saveChat(uri, call, discovery);
    const document = saved && (await discovery.read(saved.uri));
    if (document) {
      await explorer?.replayScenario(document, saved.name);
    }
  };

  const { registerCommand } = vscode.commands;
  subscriptions.push(
    discovery,
    trackDocuments(agentNamedIn),
    { dispose: () => explorer?.dispose() },
    registerCommand('agentJson.openTestInChat', links.open.bind(links)),
    registerCommand('agentJson.recordTests', (...items: vscode.TestItem[]) =>
      explorer?.runItems('record', items),
    ),
    // The Calls view passes a log. A menu may pass a second argument of its own.
    registerCommand('agentJson.saveChatAsTest', (given: unknown, log?: CallLog | object) =>
      saveAndReplay(given, log && 'items' in log ? log : undefined).catch(showFailure),
    ),
    registerCommand('agentJson.importTestCases', (given: unknown) =>
      importTestCases(given, discovery).catch(showFailure),
    ),
    registerCommand('agentJson.suggestGuarantees', (given: unknown) =>
      pickGuarantees(given, discovery).catch(showFailure),
    ),
    registerCommand('agentJson.coverTheRest', (given: unknown) =>
      coverTheRest(given, discovery).catch(showFailure),
    ),
  );
}

function showFailure(error: unknown): void {
  void vscode.window.showErrorMessage(asPlainText(describeError(error)));
}
