import type { Command } from 'commander';
import { readPrompt, setPrompt } from '../../core/api/edit/prompts';
import { UsageError } from '../failure';
import { files } from '../files';
import { formatOption } from '../format-option';
import { EDIT_FORMATS, reportEdit, type EditFormat } from '../reporters/edit';
import { AGENT_ARGUMENT, filesWithStdin, readStdin, STDIN } from '../stdin';
import { isOutputTerminal, printableLines, printJson, printLine, printUnmasked } from '../terminal';

interface Options {
  readonly state?: string;
  readonly set?: boolean;
  readonly format: EditFormat;
}

const HELP = `
Secrets are printed as ********, and --set keeps a secret whose mask it gets back.
--set drops a final line break that the prompt did not have.`;

export function register(program: Command): void {
  program
    .command('prompt')
    .description('print a prompt as plain text, or replace it')
    .argument('<file>', AGENT_ARGUMENT)
    .option('--state <state>', 'the state or node (default: the general or global prompt)')
    .option('--set', 'replace the prompt with stdin, and touch only what differs')
    .addOption(formatOption(EDIT_FORMATS))
    .addHelpText('after', HELP)
    .action((path: string, options: Options) => (options.set ? set : show)(path, options));
}

async function show(path: string, { state, format }: Options): Promise<void> {
  const prompt = await readPrompt(filesWithStdin(), path, { state });
  if (format === 'json') {
    printJson(prompt);
  } else if (isOutputTerminal) {
    printLine(printableLines(prompt.text));
  } else {
    // The job has masked it, in just the places that `--set` can restore.
    printUnmasked(prompt.text);
  }
}

async function set(path: string, { state, format }: Options): Promise<void> {
  if (path === STDIN) {
    throw new UsageError('--set reads the prompt from stdin, so the agent has to be a file.');
  }
  const text = await readStdin('stdin', 'the prompt');
  reportEdit(await setPrompt(files, path, { state }, text), format);
}
