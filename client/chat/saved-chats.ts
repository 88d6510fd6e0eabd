import * as vscode from 'vscode';
import { restoreChat, saveChat, type ChatMemory, type SavedChat } from '../../core/chat/storage';

const KEY_PREFIX = 'chat:';

/** What the workspace remembers of each agent file's chat. */
export class SavedChats {
  constructor(private readonly state: vscode.Memento) {}

  get files(): vscode.Uri[] {
    return this.state
      .keys()
      .filter((key) => key.startsWith(KEY_PREFIX))
      .map((key) => vscode.Uri.parse(key.slice(KEY_PREFIX.length)));
  }

  load(file: vscode.Uri): ChatMemory {
    return restoreChat(this.state.get<SavedChat>(keyOf(file)));
  }

  store(file: vscode.Uri, memory: ChatMemory): void {
    void this.state.update(keyOf(file), saveChat(memory));
  }

  /** The inputs stay. */
  endCall(file: vscode.Uri): void {
    const { inputs, call } = this.load(file);
    if (call) {
      this.store(file, { inputs });
    }
  }

  forget(file: vscode.Uri): void {
    void this.state.update(keyOf(file), undefined);
  }
}

function keyOf(file: vscode.Uri): string {
  return KEY_PREFIX + file.toString();
}
