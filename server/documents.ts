import {
  TextDocuments,
  type Connection,
  type TextDocumentPositionParams,
} from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { readAgentFile } from '../core/dialects/agent-file';
import { isAgentFileName, mayHoldAgent } from '../core/dialects/detect';
import type { Agent } from '../core/model/agent';
import { LANGUAGE_ID } from './protocol/initialization';
import { ServedDocument } from './served-document';

export interface Cursor {
  readonly document: ServedDocument;
  readonly agent: Agent;
  readonly offset: number;
}

/** The open documents. Each version is read once, when something first asks for it. */
export class Documents {
  private readonly open = new TextDocuments(TextDocument);
  private readonly readings = new WeakMap<TextDocument, ServedDocument | undefined>();

  constructor(connection: Connection) {
    this.open.onDidChangeContent(({ document }) => this.readings.delete(document));
    this.open.listen(connection);
  }

  /** Nothing for a closed document, or for JSON that is not ours. */
  get(uri: string): ServedDocument | undefined {
    const document = this.open.get(uri);
    if (!document) {
      return undefined;
    }
    if (!this.readings.has(document)) {
      this.readings.set(document, read(document));
    }
    return this.readings.get(document);
  }

  /** The text of any open document, ours or not. */
  textOf(uri: string): string | undefined {
    return this.open.get(uri)?.getText();
  }

  uris(): string[] {
    return this.open.keys();
  }

  cursorAt({ textDocument, position }: TextDocumentPositionParams): Cursor | undefined {
    const document = this.get(textDocument.uri);
    const agent = document?.file.agent;
    return agent && { document, agent, offset: document.offsetAt(position) };
  }

  /** Also fires when a document opens. */
  onChange(listener: (uri: string) => void): void {
    this.open.onDidChangeContent(({ document }) => listener(document.uri));
  }

  onClose(listener: (uri: string) => void): void {
    this.open.onDidClose(({ document }) => listener(document.uri));
  }
}

function read(document: TextDocument): ServedDocument | undefined {
  const text = document.getText();
  const declared = document.languageId === LANGUAGE_ID || isAgentFileName(document.uri);
  const file = declared || mayHoldAgent(text) ? readAgentFile(text, { declared }) : undefined;
  return file?.isServed ? new ServedDocument(document, file) : undefined;
}
