import {
  RequestType,
  type Range,
  type TextDocumentIdentifier,
} from 'vscode-languageserver-protocol';
import type { LargestView } from '../../core/features/tokens/token-report';

export interface LargestViewResult extends Omit<LargestView, 'span'> {
  readonly range: Range;
}

/** Null for a document that holds no agent. */
export const LargestViewRequest = new RequestType<
  TextDocumentIdentifier,
  LargestViewResult | null,
  void
>('agentJson/largestView');
