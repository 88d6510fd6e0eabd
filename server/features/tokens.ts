import { idHints, idHintsInTests, type IdHint } from '../../core/features/navigation/id-hints';
import { tokenHints } from '../../core/features/tokens/token-hints';
import { largestView } from '../../core/features/tokens/token-report';
import { loadCounter } from '../../core/tokens/load-counter';
import { MarkupKind, type InlayHint, type ServerCapabilities } from '../lsp';
import type { PositionedText } from '../positioned-text';
import { LargestViewRequest } from '../protocol/largest-view';
import type { Server } from '../server';

export function register({ connection, documents, tests }: Server): ServerCapabilities {
  /** The document as it is once the tokenizer is ready. Unrelated JSON never loads that. */
  const readyToCount = async (uri: string) => {
    if (!documents.get(uri)?.file.agent) {
      return undefined;
    }
    const count = await loadCounter();
    const document = documents.get(uri);
    const agent = document?.file.agent;
    return agent && { document, agent, count };
  };

  connection.languages.inlayHint.on(async ({ textDocument, range }) => {
    const testFile = tests.get(textDocument.uri);
    if (testFile) {
      const tested = await tests.agentOf(testFile);
      const agent = tested && 'file' in tested ? tested.file.agent : undefined;
      const hints = agent ? idHintsInTests(testFile.file, agent, testFile.spanOf(range)) : [];
      return nameHints(testFile, hints);
    }
    const ready = await readyToCount(textDocument.uri);
    if (!ready || ready.document.isPrompt) {
      return null;
    }
    const { document, agent, count } = ready;
    const visible = document.spanOf(range);
    const tokens = tokenHints(agent, visible, count).map(({ offset, label, tooltip }) => ({
      position: document.positionAt(offset),
      label,
      tooltip: { kind: MarkupKind.Markdown, value: tooltip },
      paddingRight: true,
    }));
    return [...tokens, ...nameHints(document, idHints(agent, visible))];
  });

  connection.onRequest(LargestViewRequest, async ({ uri }) => {
    const ready = await readyToCount(uri);
    if (!ready) {
      return null;
    }
    const { span, ...largest } = largestView(ready.agent, ready.count);
    return { ...largest, range: ready.document.rangeOf(span) };
  });

  return { inlayHintProvider: true };
}

function nameHints(document: PositionedText, hints: readonly IdHint[]): InlayHint[] {
  return hints.map(({ offset, label }) => ({
    position: document.positionAt(offset),
    label,
    paddingLeft: true,
  }));
}
