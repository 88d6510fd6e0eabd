import { CompletionItemKind, type ServerCapabilities } from 'vscode-languageserver/node';
import { completeStateNames } from '../../core/features/completion/state-names';
import type { Server } from '../server';

export function register({ connection, documents }: Server): ServerCapabilities {
  connection.onCompletion((params) => {
    const cursor = documents.cursorAt(params);
    if (!cursor) {
      return null;
    }
    const { document, agent, offset } = cursor;
    return completeStateNames(agent, document.file.tree.text, offset).map(
      ({ name, summary, edit }) => ({
        label: name,
        kind: CompletionItemKind.Class,
        documentation: summary,
        filterText: edit.text,
        textEdit: document.editOf(edit),
      }),
    );
  });
  return { completionProvider: { triggerCharacters: ['"'] } };
}
