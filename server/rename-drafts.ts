import { renameEdits, type RenameEdit } from '../core/features/rename/rename';
import type { AgentSymbol } from '../core/symbols/occurrences';
import type { Documents } from './documents';
import { PromptDocument } from './prompt-document';
import type { ServedDocument } from './served-document';

export interface DraftRename {
  readonly tab: PromptDocument;
  readonly edits: readonly RenameEdit[];
}

/** What a rename does to the unsaved text of the agent's other tabs. A saved tab follows its file. */
export function renameInDrafts(
  documents: Documents,
  origin: ServedDocument,
  symbol: AgentSymbol,
  newName: string,
): DraftRename[] {
  return documents
    .uris()
    .filter((uri) => uri !== origin.uri && documents.subjectOf(uri)?.file === origin.fileUri)
    .map((uri) => documents.get(uri))
    .filter((tab) => tab instanceof PromptDocument)
    .filter(({ draft }) => draft.differsFromFile)
    .map((tab) => {
      const edits = renameEdits(tab.draft.owner.agent, symbol, newName);
      return { tab, edits: edits.filter(({ span }) => tab.shows(span)) };
    });
}
