import type { Command } from 'commander';
import { FileError } from '../../core/api/files';
import { isFolder } from '../../core/api/find-files';
import { UsageError } from '../failure';
import { files } from '../files';
import { addModelOptions, modelPortsFrom, type ModelOptions } from '../model-options';

const ENDPOINT =
  'an OpenAI-compatible endpoint, for live tests (default: none, and no model is asked)';

export function register(program: Command): void {
  addModelOptions(program.command('mcp'), ENDPOINT)
    .description('serve the Model Context Protocol over stdio, for coding assistants')
    .argument('[root]', 'the folder below which it may read and write', '.')
    .action(mcp);
}

async function mcp(root: string, options: ModelOptions): Promise<void> {
  if (!(await isFolder(files, root))) {
    throw new FileError(root, 'There is no such folder.');
  }
  // An assistant's environment often holds a key of its own, which is no leave to spend it.
  const hasEndpoint = options.baseUrl !== undefined;
  if (!hasEndpoint && (options.model ?? options.timeout) !== undefined) {
    throw new UsageError('--model and --timeout need --base-url.');
  }
  const modelFor = hasEndpoint ? modelPortsFrom(options) : undefined;
  const { serve } = await import('../../mcp/serve');
  serve(root, modelFor);
}
