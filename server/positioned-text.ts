import type { TextDocument } from 'vscode-languageserver-textdocument';
import type { Span } from '../core/syntax/span';
import type { TextEdit } from '../core/syntax/text-edit';
import type {
  Location,
  Position,
  Range,
  TextEdit as ProtocolEdit,
  VersionedTextDocumentIdentifier,
  WorkspaceEdit,
} from './lsp';

/** One version of a document. The only place where offsets and positions meet. */
export class PositionedText {
  readonly uri: string;
  readonly version: number;

  constructor(private readonly document: TextDocument) {
    this.uri = document.uri;
    this.version = document.version;
  }

  /** The document in which a span is seen and edited. Its range is a range in that one. */
  readonly holderOf: (span: Span) => VersionedTextDocumentIdentifier = () => ({
    uri: this.uri,
    version: this.version,
  });

  /** Results that cannot name a document, such as findings and highlights, must pass this. */
  shows(span: Span): boolean {
    return this.holderOf(span).uri === this.uri;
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
    return { uri: this.holderOf(span).uri, range: this.rangeOf(span) };
  }

  editOf({ span, text }: TextEdit): ProtocolEdit {
    return { range: this.rangeOf(span), newText: text };
  }

  workspaceEditOf(edits: readonly TextEdit[]): WorkspaceEdit {
    const changes: Record<string, ProtocolEdit[]> = {};
    for (const edit of edits) {
      (changes[this.holderOf(edit.span).uri] ??= []).push(this.editOf(edit));
    }
    return { changes };
  }
}
