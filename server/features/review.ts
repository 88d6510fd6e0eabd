import type { ServerCapabilities } from 'vscode-languageserver/node';
import { readAgentFile } from '../../core/dialects/agent-file';
import { reviewFiles } from '../../core/features/review/review-files';
import { ReviewRequest } from '../protocol/review';
import type { Server } from '../server';

export function register({ connection, documents, configs }: Server): ServerCapabilities {
  connection.onRequest(ReviewRequest, ({ uri, oldText }) => {
    const file = documents.get(uri)?.file;
    return file
      ? reviewFiles(readAgentFile(oldText), file, configs.of(uri).config)
      : { side: 'after' as const, reason: 'The file holds no agent.' };
  });
  return {};
}
