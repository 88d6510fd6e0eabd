import {
  complete,
  TRIGGER_CHARACTERS,
  type Completion,
  type CompletionOptions,
} from '../../core/features/completion/complete';
import type { Occasion, Proposal } from '../../core/features/completion/proposal';
import { completeInTest } from '../../core/features/tests/complete';
import {
  CompletionItemKind,
  CompletionTriggerKind,
  InsertTextFormat,
  type CompletionItem,
  type Position,
  type ServerCapabilities,
} from '../lsp';
import { markupFor } from '../markup';
import type { PositionedText } from '../positioned-text';
import type { ServedDocument } from '../served-document';
import type { Server } from '../server';
import { completionKindFor } from '../supported-kinds';
import { TestDocument } from '../test-documents';

const ITEM_KINDS: Record<Proposal['kind'], CompletionItemKind> = {
  key: CompletionItemKind.Property,
  value: CompletionItemKind.Value,
  snippet: CompletionItemKind.Snippet,
  state: CompletionItemKind.Class,
  tool: CompletionItemKind.Function,
  variable: CompletionItemKind.Variable,
  system: CompletionItemKind.Constant,
};

const OCCASIONS: Record<CompletionTriggerKind, Occasion> = {
  [CompletionTriggerKind.Invoked]: 'request',
  [CompletionTriggerKind.TriggerCharacter]: 'typing',
  [CompletionTriggerKind.TriggerForIncompleteCompletions]: 'narrowing',
};

const SUGGEST_AGAIN = { title: 'Suggest', command: 'editor.action.triggerSuggest' };

export function register(server: Server): ServerCapabilities {
  const { connection, documents, tests, client, options } = server;
  const abilities = client.textDocument?.completion?.completionItem;
  const knownKinds = client.textDocument?.completion?.completionItemKind;
  const { kind, markup } = markupFor(abilities?.documentationFormat);

  const toItem = (document: PositionedText, proposal: Proposal, rank: number): CompletionItem => {
    const { label, detail, documentation, filterText, edit, comma, leadsOn } = proposal;
    const snippet = abilities?.snippetSupport ? proposal.snippet : undefined;
    return {
      label,
      kind: completionKindFor(knownKinds, ITEM_KINDS[proposal.kind]),
      ...(abilities?.labelDetailsSupport ? { labelDetails: { description: detail } } : { detail }),
      documentation: documentation ? { kind, value: documentation } : undefined,
      filterText,
      sortText: String(rank).padStart(6, '0'),
      textEdit: document.editOf({ span: edit.span, text: snippet ?? edit.text }),
      insertTextFormat: snippet === undefined ? undefined : InsertTextFormat.Snippet,
      additionalTextEdits: comma && [document.editOf(comma)],
      command: leadsOn && options.clientSuggestsAgain ? SUGGEST_AGAIN : undefined,
    };
  };

  connection.onCompletion(async ({ textDocument, position, context }) => {
    const document = tests.get(textDocument.uri) ?? documents.get(textDocument.uri);
    if (!document) {
      return null;
    }
    const { proposals, isIncomplete } = await completeIn(server, document, position, {
      occasion: OCCASIONS[context?.triggerKind ?? CompletionTriggerKind.Invoked],
      markup,
    });
    return {
      // An empty list that is incomplete would have the client ask again in the next word.
      isIncomplete: isIncomplete && proposals.length > 0,
      items: proposals.map((proposal, rank) => toItem(document, proposal, rank)),
    };
  });
  return { completionProvider: { triggerCharacters: TRIGGER_CHARACTERS } };
}

async function completeIn(
  { tests, configs }: Server,
  document: ServedDocument | TestDocument,
  position: Position,
  options: Omit<CompletionOptions, 'inputs'>,
): Promise<Completion> {
  const offset = document.offsetAt(position);
  const optionsFor = ({ fileUri }: ServedDocument): CompletionOptions => ({
    ...options,
    inputs: configs.of(fileUri).config.inputs,
  });
  if (!(document instanceof TestDocument)) {
    return complete(document.file, offset, optionsFor(document));
  }
  const tested = await tests.agentOf(document);
  return tested && 'file' in tested && tested.file.agent
    ? completeInTest(document.file, tested.file.agent, offset, optionsFor(tested))
    : { proposals: [], isIncomplete: false };
}
