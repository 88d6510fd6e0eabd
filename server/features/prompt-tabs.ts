import { largestView } from '../../core/features/tokens/token-report';
import { costOfStage } from '../../core/tokens/cost';
import { loadCounter } from '../../core/tokens/load-counter';
import type { ServerCapabilities } from '../lsp';
import { PromptDocument } from '../prompt-document';
import { PromptTokensRequest } from '../protocol/prompts';
import type { Server } from '../server';

/** Typing in an agent's file has its prompt tabs checked again only in the pauses. */
const PAUSE_MS = 200;

/** What a prompt tab needs beyond the features that it shares with the agent's file. */
export function register({ connection, documents, client }: Server): ServerCapabilities {
  const refresh = (): void => {
    if (client.workspace?.diagnostics?.refreshSupport) {
      void connection.languages.diagnostics.refresh();
    }
    if (client.workspace?.semanticTokens?.refreshSupport) {
      void connection.languages.semanticTokens.refresh();
    }
  };
  let timer: NodeJS.Timeout | undefined;
  documents.onPromptOutdated(() => {
    clearTimeout(timer);
    timer = setTimeout(refresh, PAUSE_MS);
  });

  connection.onRequest(PromptTokensRequest, async ({ uri }) => {
    const count = await loadCounter();
    const document = documents.get(uri);
    if (!(document instanceof PromptDocument)) {
      return null;
    }
    const { owner, prompt } = document.draft;
    const { agent, stage } = owner;
    const { total } = stage ? costOfStage(agent, stage, count) : largestView(agent, count);
    return { prompt: count(prompt.value), total, limit: agent.dialect.tokenLimit };
  });
  return {};
}
