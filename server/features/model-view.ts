import type { AgentFile } from '../../core/dialects/agent-file';
import { findOwner, type Anchor } from '../../core/features/prompts/anchor';
import { Draft } from '../../core/features/prompts/draft';
import { viewReport, viewText } from '../../core/features/tokens/view-report';
import { loadCounter } from '../../core/tokens/load-counter';
import type { Documents } from '../documents';
import type { ServerCapabilities } from '../lsp';
import { ModelViewRequest } from '../protocol/prompts';
import type { Server } from '../server';

export function register({ connection, documents }: Server): ServerCapabilities {
  connection.onRequest(ModelViewRequest, async ({ file, anchor, drafts }) => {
    const count = await loadCounter();
    const saved = documents.get(file)?.file;
    const agent =
      saved && drafts.reduce((each, uri) => withDraft(documents, each, uri), saved).agent;
    const index = stateIndex(saved, anchor);
    if (!agent || index === undefined) {
      return null;
    }
    return viewText(viewReport(agent, agent.stages[index], count), agent.dialect);
  });
  return {};
}

/** Found before the drafts go in, since the anchor knows the state by the prompt in the file. */
function stateIndex(file: AgentFile | undefined, anchor: Anchor): number | undefined {
  const owner = file?.agent && findOwner(anchor, file.agent);
  return owner?.agent.stages.findIndex((stage) => stage === owner.stage);
}

function withDraft(documents: Documents, file: AgentFile, uri: string): AgentFile {
  const anchor = documents.subjectOf(uri)?.anchor;
  const text = documents.textOf(uri);
  const draft = anchor && text !== undefined ? Draft.of(file, anchor, text) : undefined;
  return draft?.file ?? file;
}
