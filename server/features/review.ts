import { readAgentFile } from '../../core/dialects/agent-file';
import { reviewFiles } from '../../core/features/review/review-files';
import type { ServerCapabilities } from '../lsp';
import { ReviewRequest } from '../protocol/review';
import type { Server } from '../server';

export function register({
  connection,
  documents,
  configs,
  guarantees,
}: Server): ServerCapabilities {
  connection.onRequest(ReviewRequest, async ({ uri, oldText }) => {
    const promised = await guarantees.of(uri);
    const file = documents.get(uri)?.file;
    return file
      ? reviewFiles(readAgentFile(oldText), file, configs.of(uri).config, promised)
      : { side: 'after' as const, reason: 'The file holds no agent.' };
  });
  return {};
}
