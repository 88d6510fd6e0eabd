import type { ServerCapabilities } from '../lsp';
import { GuaranteesRequest } from '../protocol/guarantees';
import type { Server } from '../server';

export function register({ connection, guarantees }: Server): ServerCapabilities {
  connection.onRequest(GuaranteesRequest, ({ uri }) => guarantees.of(uri));
  return {};
}
