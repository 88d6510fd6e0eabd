import { TextDocument } from 'vscode-languageserver-textdocument';
import { readAgentFile, type AgentFile } from '../core/dialects/agent-file';
import { isAgentFileName, mayHoldAgent } from '../core/dialects/detect';
import type { Agent } from '../core/model/agent';
import { TextDocuments, type Connection, type TextDocumentPositionParams } from './lsp';
import { PromptDocument } from './prompt-document';
import { LANGUAGE_ID } from './protocol/initialization';
import { PromptTabNotification, type Subject } from './protocol/prompts';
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
  /** The latest version that was read, which makes reading the next one fast. */
  private readonly files = new WeakMap<TextDocument, AgentFile | undefined>();
  /** By the URI of a document that holds one prompt, whose prompt that is. */
  private readonly subjects = new Map<string, Subject>();
  private readonly promptListeners: (() => void)[] = [];

  constructor(connection: Connection) {
    this.open.onDidChangeContent(({ document }) => {
      this.readings.delete(document);
      this.forgetPromptsOf(document.uri);
    });
    this.open.onDidClose(({ document }) => this.forgetPromptsOf(document.uri));
    connection.onNotification(PromptTabNotification, ({ uri, subject }) => {
      if (subject) {
        this.subjects.set(uri, subject);
      } else {
        this.subjects.delete(uri);
      }
      this.forgetPrompt(uri);
    });
    this.open.listen(connection);
  }

  /** Nothing for a closed document, or for JSON that is not ours. */
  get(uri: string): ServedDocument | undefined {
    const document = this.open.get(uri);
    if (!document) {
      return undefined;
    }
    if (!this.readings.has(document)) {
      const subject = this.subjects.get(uri);
      this.readings.set(
        document,
        subject ? this.readPrompt(document, subject) : this.read(document),
      );
    }
    return this.readings.get(document);
  }

  subjectOf(uri: string): Subject | undefined {
    return this.subjects.get(uri);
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

  /** Fires when a prompt's document reads differently although its own text is the same. */
  onPromptOutdated(listener: () => void): void {
    this.promptListeners.push(listener);
  }

  private read(document: TextDocument): ServedDocument | undefined {
    const text = document.getText();
    const declared = document.languageId === LANGUAGE_ID || isAgentFileName(document.uri);
    const options = { declared, previous: this.files.get(document) };
    const file = declared || mayHoldAgent(text) ? readAgentFile(text, options) : undefined;
    this.files.set(document, file);
    return file?.isServed ? new ServedDocument(document, file) : undefined;
  }

  private readPrompt(
    document: TextDocument,
    { file, anchor }: Subject,
  ): ServedDocument | undefined {
    const source = this.subjects.has(file) ? undefined : this.get(file);
    return source && PromptDocument.of(document, source, anchor);
  }

  private forgetPromptsOf(file: string): void {
    for (const [uri, subject] of this.subjects) {
      if (subject.file === file) {
        this.forgetPrompt(uri);
      }
    }
  }

  private forgetPrompt(uri: string): void {
    const document = this.open.get(uri);
    if (document) {
      this.readings.delete(document);
      this.promptListeners.forEach((listener) => listener());
    }
  }
}
