import { RENAME_KINDS } from '../../core/api/edit/find-symbol';
import { renameByName } from '../../core/api/edit/rename';
import { editLines } from '../../core/api/edit/report';
import * as z from '../sdk';
import { AGENT_FILE, defineTool, DRY_RUN, EDITS } from '../tool';

export const rename = defineTool({
  name: 'rename',
  title: 'Rename',
  description:
    'Rename a state, node, tool or variable of a voice agent everywhere: in edges, prompts, tests, mocks and recordings. Use it in place of search and replace. Words that may mean something else are listed and left: change those that do mean it with edit_prompt. Answers with the findings and guarantees gained and lost.',
  input: z.strictObject({
    file: AGENT_FILE,
    name: z.string().describe("The name now, without {{ }}. Given a node's id, the id is renamed."),
    new_name: z.string(),
    kind: z.enum(RENAME_KINDS).optional().describe('Only needed where the name is ambiguous.'),
    dry_run: DRY_RUN,
  }),
  annotations: EDITS,
  wayToRest: 'Run check to see all findings.',
  async run({ file, name, new_name: newName, kind, dry_run: dryRun }, { files }) {
    const options = { name, newName, kind, dryRun, keepsSecrets: true };
    // Once the old name is gone, nothing else can list the doubtful mentions.
    return editLines(await renameByName(files, file, options));
  },
});
