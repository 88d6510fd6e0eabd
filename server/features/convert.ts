import { readAgentFile } from '../../core/dialects/agent-file';
import { convertToFlow } from '../../core/features/convert/convert';
import type { ServerCapabilities } from '../lsp';
import { ConvertRequest } from '../protocol/convert';
import type { Server } from '../server';

export function register({ connection }: Server): ServerCapabilities {
  connection.onRequest(ConvertRequest, ({ text }) => convertToFlow(readAgentFile(text)));
  return {};
}
