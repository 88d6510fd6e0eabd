import {
  NotificationType,
  RequestType,
  type TextDocumentIdentifier,
} from 'vscode-languageserver-protocol';
import type { Anchor } from '../../core/features/prompts/anchor';

export const PROMPT_SCHEME = 'agent-prompt';
export const MODEL_VIEW_SCHEME = 'agent-model-view';

/** Markdown under a name of its own, so that settings and formatters for Markdown leave it alone. */
export const PROMPT_LANGUAGE_ID = 'agent-prompt';

/** These take a file's URI and a state: its name, its index, or null for the agent as a whole. */
export const EDIT_PROMPT_COMMAND = 'agentJson.editPrompt';
export const SHOW_MODEL_VIEW_COMMAND = 'agentJson.showModelView';
export const OPEN_CHAT_COMMAND = 'agentJson.openChat';

/** Takes a URI, a position and the locations to list there. */
export const SHOW_REFERENCES_COMMAND = 'agentJson.showReferences';

export interface Subject {
  /** The URI of an open agent file. */
  readonly file: string;
  readonly anchor: Anchor;
}

/** Says which prompt a document holds or, without a subject, that it holds none any more. */
export const PromptTabNotification = new NotificationType<{
  readonly uri: string;
  readonly subject?: Subject;
}>('agentJson/promptTab');

export interface PromptTokens {
  readonly prompt: number;
  /** All that the model sees with this prompt. For the general prompt, in the largest state. */
  readonly total: number;
  readonly limit: number | undefined;
}

/** Null for a document that is no prompt of an agent. */
export const PromptTokensRequest = new RequestType<
  TextDocumentIdentifier,
  PromptTokens | null,
  void
>('agentJson/promptTokens');

export interface ModelViewParams extends Subject {
  /** The URIs of prompt tabs whose text counts in place of the file's. */
  readonly drafts: readonly string[];
}

/** Markdown, or null if the subject is not there. */
export const ModelViewRequest = new RequestType<ModelViewParams, string | null, void>(
  'agentJson/modelView',
);
