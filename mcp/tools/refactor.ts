import { refactorAgent } from '../../core/api/edit/refactor';
import type { Action } from '../../core/api/edit/refactor-actions';
import { editLines } from '../../core/api/edit/report';
import { NODE_TYPES } from '../../core/dialects/flows/read-node';
import { OPERATORS } from '../../core/model/equation';
import * as z from '../sdk';
import { AGENT_FILE, defineTool, DRY_RUN, EDITS, MOST_EFFECTS } from '../tool';

// One flat schema, since many clients and models cannot take a union at the top.
const USAGE: Readonly<Record<Action, string>> = {
  add_state:
    'name, text? (its prompt), state? (the node beside which it goes). In a flow also type?. For a function node give tool, for a component node give component. For other nodes without a prompt, text is their first blank, such as the number to transfer to. An end node takes none: say goodbye in the node before it.',
  delete_state: 'state. The edges into it go too.',
  set_start: 'state.',
  add_edge:
    'state, to, text (when the model should take it). In a flow, equations or when can stand in place of text.',
  redirect_edge: 'state, edge, to (the new destination).',
  delete_edge: 'state, and to or edge.',
  add_tool:
    'state, tool. Lets a node call that tool of its flow or, if there is none, adds a new one with text? (its description) and url?.',
  move_tool:
    'tool, and state (to make its tool a general one) or to (to move a general tool there). Not in flows.',
  add_value:
    'state, to, name, text? (its description). Makes that edge set the variable. Not in flows.',
  make_function_node: 'state. Turns a node that only calls one tool into a function node.',
};

const EQUATION = z.strictObject({
  left: z.string().describe('Such as {{age}}.'),
  operator: z.enum(OPERATORS),
  right: z.string().optional(),
});

export const refactor = defineTool({
  name: 'refactor',
  title: 'Change the structure',
  description: [
    'Change the structure of a voice agent, and save the file. Answers with the findings and guarantees gained and lost. Each action takes these arguments (? marks an optional one):',
    ...Object.entries(USAGE).map(([action, usage]) => `- ${action}: ${usage}`),
  ].join('\n'),
  input: z.strictObject({
    file: AGENT_FILE,
    action: z.enum(Object.keys(USAGE) as Action[]),
    state: z.string().optional().describe('An existing state or node, by its name or its id.'),
    to: z.string().optional().describe('Another one: where the edge leads, or the tool goes.'),
    edge: z
      .string()
      .optional()
      .describe('An edge of that state, by its id or by the name of its destination.'),
    name: z.string().optional().describe('The name of the new state, node or value.'),
    text: z.string().optional().describe('The prompt, condition or description, as plain text.'),
    type: z.enum(NODE_TYPES).optional().describe('The type of a new node. Default: conversation.'),
    when: z
      .enum(['model', 'equation', 'else', 'always', 'skip', 'success', 'failure'])
      .optional()
      .describe(
        "When a flow's new edge is taken. always: after the caller's next reply. skip: without waiting for one.",
      ),
    equations: z
      .array(EQUATION)
      .min(1)
      .optional()
      .describe("Comparisons that decide a flow's new edge."),
    join: z.enum(['all', 'any']).optional().describe('How many equations must hold. Default: all.'),
    tool: z.string().optional().describe("A tool's name."),
    url: z.string().optional().describe('The URL that a new tool calls.'),
    component: z.string().optional().describe("A component's name or id."),
    dry_run: DRY_RUN,
  }),
  annotations: EDITS,
  async run({ file, action, dry_run: dryRun, ...given }, { files }) {
    return editLines(await refactorAgent(files, file, action, given, { dryRun }), MOST_EFFECTS);
  },
});
