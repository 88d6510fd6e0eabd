import type * as vscode from 'vscode';
import type { Chat } from '../../core/chat/chat';
import type { AgentSource } from '../agent-source';
import type { Models } from '../models';
import type { MockFile } from './mock-file';

/** What the page's requests act on. */
export interface OpenChat {
  readonly chat: Chat;
  readonly mocks: MockFile;
  readonly source: AgentSource;
  readonly webviewPanel: vscode.WebviewPanel;
  /** Withdraws a question about the chat when its tab closes. */
  readonly closed: vscode.CancellationToken;
  readonly services: { readonly models: Models };
}
