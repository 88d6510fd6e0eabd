import type { ChatIntent, ChatMessage, PageState } from '../../../core/chat/protocol';
import { connectToHost } from '../shared/host';

export const host = connectToHost<ChatMessage, ChatIntent, PageState>();

export const { post } = host;

export function savePage(change: Partial<PageState>): void {
  host.save({ version: 1, uri: '', draft: '', ...host.saved(), ...change });
}
