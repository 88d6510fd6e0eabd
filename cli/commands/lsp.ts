import type { Command } from 'commander';

export function register(program: Command): void {
  program
    .command('lsp')
    .description('run the language server, for any editor')
    .requiredOption('--stdio', 'talk over standard input and output')
    .option('--clientProcessId <id>', 'exit when this process does')
    .action(async () => {
      const { startServer } = await import('../../server/start');
      startServer();
    });
}
