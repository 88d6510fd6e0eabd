import { compareFiles, compareRevisions, type Comparison } from '../../core/api/compare/compare';
import { describeFailure } from '../../core/api/failure';
import type { Change } from '../../core/features/diff/change';
import { diffAsText } from '../../core/features/diff/text';
import { NO_PAINT } from '../../core/features/output/paint';
import { quoteList } from '../../core/syntax/wording';
import { TEST_FOLDERS, type Project } from '../project';
import * as z from '../sdk';
import { defineTool, READS } from '../tool';

const INPUT = z.strictObject({
  file: z.string().min(1).optional().describe('An agent or a folder. Default: the whole project.'),
  base: z
    .string()
    .optional()
    .describe('A git revision, or a range such as main...HEAD. Default: HEAD.'),
  old_file: z.string().min(1).optional().describe('An older copy of the agent, in place of git.'),
  state: z
    .string()
    .optional()
    .describe('Only the changes in this state or node, by its name or id.'),
});

export const diff = defineTool({
  name: 'diff',
  title: 'Compare versions',
  description:
    'Show what changed in voice agents since a git revision, by meaning and not by line: states, edges and tools, prompts word by word as [-old-]{+new+}, and the findings, guarantees and tokens that follow. Use it to review your work.',
  input: INPUT,
  annotations: READS,
  wayToRest: 'Narrow it with "file" or "state".',
  async run(input, project) {
    const { agents, failures, configFailures } = await compare(input, project);
    const { state } = input;
    const isAsked = (change: { state?: string | null; label?: string }): boolean =>
      state === undefined || change.state === state || change.label === state;
    const reports = agents.map(({ title, diff: whole }) => {
      const [changes, tokens] = [whole.changes.filter(isAsked), whole.tokens.filter(isAsked)];
      const notes = notesOnOthers(whole.changes.filter((change) => !isAsked(change)));
      const part = {
        ...whole,
        changes: findingsFirst(changes),
        tokens,
        notes: [...whole.notes, ...notes],
      };
      return `${diffAsText(title, part, NO_PAINT)}\n`;
    });
    const lines = [
      ...failures.map(({ message }) => `Not compared: ${message}`),
      ...configFailures.map(describeFailure),
      ...reports,
    ];
    return lines.length > 0 ? lines : ['No changes.'];
  },
});

/** It names their states, so that one which was misspelt does not look unchanged. */
function notesOnOthers(others: readonly Change[]): string[] {
  const states = new Set(others.flatMap(({ state, label }) => label ?? state ?? []));
  const where = states.size > 0 ? `. Changed too: ${quoteList([...states])}` : '';
  return others.length > 0
    ? [`Left out: ${others.length} of the changes, which are elsewhere${where}.`]
    : [];
}

/** What a change broke must not be the part that a long answer loses. */
function findingsFirst(changes: readonly Change[]): Change[] {
  const isFinding = ({ kind }: Change): boolean => kind === 'finding-added';
  return [...changes.filter(isFinding), ...changes.filter((each) => !isFinding(each))];
}

async function compare(
  { file, base, old_file: oldFile }: z.output<typeof INPUT>,
  { files, historyOf }: Project,
): Promise<Comparison> {
  if (oldFile === undefined) {
    return compareRevisions(files, await historyOf(base ?? 'HEAD', file ?? '.'), TEST_FOLDERS);
  }
  if (file === undefined || base !== undefined) {
    throw new Error('With "old_file", give the newer version as "file", and no "base".');
  }
  return compareFiles(files, oldFile, file, TEST_FOLDERS);
}
