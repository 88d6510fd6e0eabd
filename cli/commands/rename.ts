import { Option, type Command } from 'commander';
import { RENAME_KINDS, type RenameKind } from '../../core/api/edit/find-symbol';
import { renameByName } from '../../core/api/edit/rename';
import { files } from '../files';
import { formatOption } from '../format-option';
import { EDIT_FORMATS, reportEdit, type EditFormat } from '../reporters/edit';

interface Options {
  readonly kind?: RenameKind;
  readonly dryRun?: boolean;
  readonly format: EditFormat;
}

export function register(program: Command): void {
  program
    .command('rename')
    .description('rename a state, node, tool or variable, in the agent and in its tests')
    .argument('<file>', 'the agent file')
    .argument('<old>', "its name now, or a node's id")
    .argument('<new>', 'what that becomes')
    .addOption(
      new Option('--kind <kind>', 'what to rename, if the name is ambiguous').choices(RENAME_KINDS),
    )
    .option('--dry-run', 'say what would change, and write nothing')
    .addOption(formatOption(EDIT_FORMATS))
    .addHelpText('after', '\nWords in a prompt that may mean something else are listed, and left.')
    .action(async (path: string, name: string, newName: string, options: Options) => {
      const { kind, dryRun, format } = options;
      reportEdit(await renameByName(files, path, { name, newName, kind, dryRun }), format);
    });
}
