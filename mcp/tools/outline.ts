import { outlineAgent } from '../../core/api/outline/outline';
import * as z from '../sdk';
import { AGENT_FILE, defineTool, READS } from '../tool';

const MAX_TOKENS = 3800;

export const outline = defineTool({
  name: 'outline',
  title: 'Outline an agent',
  description:
    'Map a voice agent, in place of reading its file: its states or nodes, where their edges lead, its tools, variables and tests. With "state", describe that one in full, with the id and the condition of each edge. Prompts are not shown: use get_prompt.',
  input: z.strictObject({
    file: AGENT_FILE,
    state: z.string().optional().describe('A state or node, by its name or its id.'),
    offset: z.int().min(0).optional().describe('How many states to skip, where an answer was cut.'),
  }),
  annotations: READS,
  // The outline keeps to its tokens, and says itself what it left out.
  maxLength: 8 * MAX_TOKENS,
  run: ({ file, state, offset }, { files }) =>
    outlineAgent(files, file, { state, offset, maxTokens: MAX_TOKENS }),
});
