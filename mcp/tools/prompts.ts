import { readPrompt, replaceInPrompt } from '../../core/api/edit/prompts';
import { editLines } from '../../core/api/edit/report';
import { FileError } from '../../core/api/files';
import { counted } from '../../core/syntax/wording';
import * as z from '../sdk';
import { AGENT_FILE, defineTool, EDITS, MOST_EFFECTS, READS } from '../tool';

/** About 10,000 tokens: most prompts come whole, and clients refuse much more. */
const PAGE_LENGTH = 40_000;

const STATE = z
  .string()
  .optional()
  .describe(
    'A state or node, by its name or its id. Default: the general (global) prompt, which all of them share.',
  );

export const getPrompt = defineTool({
  name: 'get_prompt',
  title: 'Read a prompt',
  description:
    "Read one prompt of a voice agent as plain text, with JSON's escapes decoded. Copy from this what you give to edit_prompt.",
  input: z.strictObject({
    file: AGENT_FILE,
    state: STATE,
    offset: z
      .int()
      .min(0)
      .optional()
      .describe('How many characters to skip, where an answer was cut.'),
  }),
  annotations: READS,
  maxLength: Infinity,
  async run({ file, state, offset = 0 }, { files, mask }) {
    const { text } = await readPrompt(files, file, { state, mask });
    if (offset > 0 && offset >= text.length) {
      throw new FileError(file, `The prompt has only ${counted(text.length, 'character')}.`);
    }
    if (text === '') {
      return ['(The prompt is empty. To write it, call edit_prompt with an empty "old_text".)'];
    }
    const page = text.slice(offset, offset + PAGE_LENGTH).replace(/[\uD800-\uDBFF]$/, '');
    const end = offset + page.length;
    const more = `(Left out: ${counted(text.length - end, 'more character')}. Ask again with "offset": ${end}.)`;
    return text.length > offset + PAGE_LENGTH ? [page, more] : [text.slice(offset)];
  },
});

export const editPrompt = defineTool({
  name: 'edit_prompt',
  title: 'Edit a prompt',
  description:
    'Replace one passage in a prompt of a voice agent, and save the file. Both texts are plain, as get_prompt gives them: real line breaks, no JSON escapes. It is refused unless "old_text" matches exactly once. Answers with the findings and guarantees that the edit gained and lost.',
  input: z.strictObject({
    file: AGENT_FILE,
    state: STATE,
    old_text: z.string().describe('The passage to replace. Empty only for a prompt that is empty.'),
    new_text: z.string().describe('What takes its place. Empty to delete it.'),
  }),
  annotations: EDITS,
  async run({ file, state, old_text: oldText, new_text: newText }, { files, mask }) {
    const edited = await replaceInPrompt(files, file, { state, mask }, { oldText, newText });
    return editLines(edited, MOST_EFFECTS);
  },
});
