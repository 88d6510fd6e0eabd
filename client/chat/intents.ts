import * as vscode from 'vscode';
import { stageById } from '../../core/model/stages';
import { sourceOf, spanOfName } from '../../core/runtime/log/source';
import { exportChat, pickEarlier, revealSource, showBeside, showJson } from './editor-actions';
import type { OpenChat } from './open-chat';
import { openCall } from './real-calls';
import type { ChatIntent } from '../../core/chat/protocol';

/** Rejects with a message that is fit to show. */
export async function carryOut(intent: ChatIntent, panel: OpenChat): Promise<void> {
  const { chat } = panel;
  const { session, tallies, toolResults } = chat;
  switch (intent.type) {
    case 'start':
      return chat.start(intent);
    case 'restart':
      return chat.restart();
    case 'show-setup':
      chat.showSetup();
      return;
    case 'close-setup':
      chat.closeSetup();
      return;
    case 'say':
      return session?.say(intent.text);
    case 'walk':
      return session?.walk(intent);
    case 'stop':
      return session?.stop();
    case 'continue':
      return session?.continue();
    case 'set-variable':
      return session?.setVariable(intent.name, intent.value);
    case 'move-to':
      return session?.moveTo(intent.state);
    case 'rewind':
      return chat.rewind(intent.event, intent.text);
    case 'inspect':
      chat.inspect(intent.event);
      return;
    case 'ask-again':
      return chat.askAgain(intent.event, intent.times);
    case 'cancel-tally':
      return tallies?.cancel();
    case 'clear-tallies':
      return tallies?.forget((event) => event === intent.event);
    case 'give-result':
      return toolResults.give(intent);
    case 'skip-tool':
      toolResults.skip();
      return;
    case 'call-live':
      return toolResults.callLive();
    case 'reveal-entry':
      return revealSource(panel, (agent) => session && sourceOf(agent, intent.entry, session.run));
    case 'reveal-state':
      return revealSource(panel, (agent) => spanOfName(stageById(agent, intent.state)));
    case 'open-mocks':
      return showBeside(panel, await panel.mocks.open());
    case 'open-inspection':
      return chat.inspection && showJson(panel, chat.inspection);
    case 'open-call':
      return openCall(panel);
    case 'pick-earlier':
      return pickEarlier(panel);
    case 'export':
      return exportChat(panel);
    case 'save-as-test':
      return vscode.commands.executeCommand('agentJson.saveChatAsTest', panel.source.uri);
    case 'pick-model':
      return panel.services.models.pick();
  }
}
