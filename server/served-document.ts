import type { TextDocument } from 'vscode-languageserver-textdocument';
import type { AgentFile } from '../core/dialects/agent-file';
import { PositionedText } from './positioned-text';

/** One version of an agent's document, read. Its spans are those of `file`. */
export class ServedDocument extends PositionedText {
  /** Whether the document holds one prompt of `file`, rather than all of it. */
  readonly isPrompt: boolean = false;

  constructor(
    document: TextDocument,
    readonly file: AgentFile,
  ) {
    super(document);
  }

  /** The URI of the agent's file. */
  get fileUri(): string {
    return this.uri;
  }
}
