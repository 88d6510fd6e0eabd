import { graphOf } from '../../core/features/graph/agent-graph';
import { exportGraph } from '../../core/features/graph/export';
import { isDrawnWhole } from '../../core/features/graph/neighbourhood';
import { drawableAgentOf, graphReport, type NoPicture } from '../../core/features/graph/report';
import { loadCounter } from '../../core/tokens/load-counter';
import { findingsIn } from '../checks';
import type { ServerCapabilities } from '../lsp';
import { ExportGraphRequest, GraphRequest } from '../protocol/graph';
import type { Server } from '../server';

const NOT_SERVED: NoPicture = { reason: 'The file holds no agent.', cause: 'no-agent' };

export function register(server: Server): ServerCapabilities {
  const { connection, documents } = server;
  connection.onRequest(GraphRequest, async ({ uri, around }) => {
    const count = await loadCounter();
    const document = documents.get(uri);
    if (!document) {
      return NOT_SERVED;
    }
    const agent = drawableAgentOf(document.file);
    return 'reason' in agent
      ? agent
      : graphReport(agent, { around, count, findings: await findingsIn(server, document) });
  });

  connection.onRequest(ExportGraphRequest, ({ uri, format, around, view }) => {
    const document = documents.get(uri);
    const agent = document ? drawableAgentOf(document.file) : NOT_SERVED;
    if ('reason' in agent) {
      return agent;
    }
    const needsPart = format === 'svg' && !isDrawnWhole(graphOf(agent).graph);
    return exportGraph(agent, format, needsPart ? around : undefined, view);
  });

  return {};
}
