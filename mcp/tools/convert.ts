import pLimit from 'p-limit';
import { convertFile } from '../../core/api/convert/convert-file';
import { conversionReport, TEXT_REPORT } from '../../core/api/convert/report';
import { withAgentLock } from '../../core/api/edit/write-together';
import { FileError } from '../../core/api/files';
import { printableLines } from '../../core/syntax/printable';
import { flowNameFor } from '../../core/testfiles/file-names';
import * as z from '../sdk';
import { ADDS, AGENT_FILE, defineTool, DRY_RUN } from '../tool';

/** Two at once could both find that one name is free. */
const inTurn = pLimit(1);

export const convert = defineTool({
  name: 'convert',
  title: 'Convert to a flow',
  description:
    'Turn a Retell single-prompt or multi-prompt agent into a conversation flow, in a new file, with its tests and mocks beside it. The original stays as it is, and no file is ever replaced. Answers with what will behave differently, and what to do about it.',
  input: z.strictObject({
    file: AGENT_FILE,
    out: z
      .string()
      .regex(/\.json$/)
      .optional()
      .describe('The new file. Default: NAME-flow.agent.json, beside the agent.'),
    dry_run: DRY_RUN,
  }),
  annotations: ADDS,
  maxLength: 16_000,
  wayToRest: 'For all of it, run "agent-json convert FILE --to flow", which writes no file.',
  async run({ file, out = flowNameFor(file), dry_run: dryRun }, { files }) {
    const options = { out: dryRun ? undefined : out, wayOut: 'Give another "out".' };
    // The agent and its tests must not be read halfway through a rename.
    const plan = await (dryRun
      ? convertFile(files, file, options)
      : inTurn(() => withAgentLock(files, file, () => convertFile(files, file, options))));
    if ('reason' in plan) {
      throw new FileError(file, plan.reason);
    }
    return [printableLines(conversionReport(plan, TEXT_REPORT))];
  },
});
