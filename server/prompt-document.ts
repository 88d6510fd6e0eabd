import { TextDocument } from 'vscode-languageserver-textdocument';
import type { Anchor } from '../core/features/prompts/anchor';
import { Draft } from '../core/features/prompts/draft';
import { readJsonString } from '../core/syntax/json-string';
import { encloses, type Span } from '../core/syntax/span';
import type { TextEdit } from '../core/syntax/text-edit';
import type {
  Position,
  TextEdit as ProtocolEdit,
  Range,
  VersionedTextDocumentIdentifier,
} from './lsp';
import { ServedDocument } from './served-document';

/**
 * A tab that holds one prompt as plain text. Its `file` is the whole agent with that text in place,
 * so features work on it as on any other. What lies outside the prompt maps to the agent's document.
 */
export class PromptDocument extends ServedDocument {
  override readonly isPrompt = true;

  private constructor(
    document: TextDocument,
    private readonly source: ServedDocument,
    readonly draft: Draft,
  ) {
    super(document, draft.file);
  }

  static of(tab: TextDocument, source: ServedDocument, anchor: Anchor): PromptDocument | undefined {
    // Lines and columns are the same with either line end, and a draft counts each as one character.
    const text = tab.getText().replaceAll('\r\n', '\n');
    const document = TextDocument.create(tab.uri, tab.languageId, tab.version, text);
    const draft = Draft.of(source.file, anchor, text);
    return draft && new PromptDocument(document, source, draft);
  }

  override get fileUri(): string {
    return this.source.uri;
  }

  override readonly holderOf = (span: Span): VersionedTextDocumentIdentifier => {
    const { uri, version } = encloses(this.draft.prompt.span, span) ? this : this.source;
    return { uri, version };
  };

  override offsetAt(position: Position): number {
    return this.draft.offsetOfShown(super.offsetAt(position));
  }

  override positionAt(offset: number): Position {
    return super.positionAt(this.draft.shownIndexOf(offset));
  }

  override rangeOf(span: Span): Range {
    if (this.shows(span)) {
      return super.rangeOf(span);
    }
    const start = this.draft.originalOffsetOf(span.start);
    return this.source.rangeOf({ start, end: this.draft.originalOffsetOf(span.end) });
  }

  override editOf({ span, text }: TextEdit): ProtocolEdit {
    return super.editOf({ span, text: this.shows(span) ? unescaped(text) : text });
  }
}

function unescaped(content: string): string {
  return readJsonString(`"${content}"`, { start: 0, end: content.length + 2 }).value;
}
