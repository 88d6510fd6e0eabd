import type {
  Location,
  Position,
  Range,
  TextEdit as ProtocolEdit,
} from 'vscode-languageserver/node';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import type { AgentFile } from '../core/dialects/agent-file';
import type { Span } from '../core/syntax/span';
import type { TextEdit } from '../core/syntax/text-edit';

/** One version of an open document, read. The only place where offsets and positions meet. */
export class ServedDocument {
  readonly uri: string;
  readonly version: number;

  constructor(
    private readonly document: TextDocument,
    readonly file: AgentFile,
  ) {
    this.uri = document.uri;
    this.version = document.version;
  }

  offsetAt(position: Position): number {
    return this.document.offsetAt(position);
  }

  positionAt(offset: number): Position {
    return this.document.positionAt(offset);
  }

  spanOf(range: Range): Span {
    return { start: this.offsetAt(range.start), end: this.offsetAt(range.end) };
  }

  rangeOf(span: Span): Range {
    return { start: this.positionAt(span.start), end: this.positionAt(span.end) };
  }

  locationOf(span: Span): Location {
    return { uri: this.uri, range: this.rangeOf(span) };
  }

  editOf({ span, text }: TextEdit): ProtocolEdit {
    return { range: this.rangeOf(span), newText: text };
  }
}
