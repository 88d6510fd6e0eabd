import { FIXED_EDGES, type FixedEdge } from '../../dialects/flows/read-exits';
import { NODE_TYPES, type NodeType } from '../../dialects/flows/read-node';
import type { Stage } from '../../model/agent';
import type { Dialect } from '../../model/dialect';
import type { NewValue } from '../change';

/** How a node of one type is written. */
export interface NodeForm {
  /** What it does, for a list to choose from. */
  readonly summary: string;
  /** Its own keys, left blank. `reference` is the id of the tool or component that it names. */
  readonly fields: (reference: string) => Readonly<Record<string, NewValue>>;
  /** The way to the string that its author fills in first. */
  readonly firstBlank?: readonly (string | number)[];
  readonly hasEdgeList?: true;
  /** The keys of the fixed edges that it can have. */
  readonly fixedEdges?: readonly string[];
  /** Those of them that Retell refuses it without. */
  readonly requiredEdges?: readonly string[];
  /** Dialgem stores such a node, and cannot run it. */
  readonly isRetellOnly?: true;
}

const PROMPT = { instruction: { type: 'prompt', text: '' } };
const IN_PROMPT = ['instruction', 'text'];
const LIST = { hasEdgeList: true, fixedEdges: ['else_edge'] } as const;
const LIST_WITH_ELSE = { ...LIST, requiredEdges: ['else_edge'] };
const TALK = {
  hasEdgeList: true,
  fixedEdges: ['else_edge', 'always_edge', 'skip_response_edge'],
  firstBlank: IN_PROMPT,
} as const;
const HAND_OVER = { fixedEdges: ['edge'], requiredEdges: ['edge'] };
const SMS_EDGES = ['success_edge', 'failed_edge'];

export const NODE_FORMS: Readonly<Record<NodeType, NodeForm>> = {
  conversation: { ...TALK, summary: 'Talks with the caller', fields: () => PROMPT },
  subagent: {
    ...TALK,
    summary: 'Talks with the caller, and can call tools',
    fields: () => ({ ...PROMPT, tool_ids: [] }),
  },
  function: {
    ...LIST,
    summary: 'Runs one tool',
    fields: (id) => ({ tool_id: id, tool_type: 'local', wait_for_result: true }),
    firstBlank: ['tool_id'],
  },
  branch: { ...LIST_WITH_ELSE, summary: 'Picks an edge, without speaking', fields: () => ({}) },
  extract_dynamic_variables: {
    ...LIST,
    summary: 'Stores what the caller has said as variables',
    fields: () => ({ variables: [{ type: 'string', name: '', description: '' }] }),
    firstBlank: ['variables', 0, 'name'],
  },
  code: {
    ...LIST,
    summary: 'Runs JavaScript',
    fields: () => ({ code: '', wait_for_result: true, response_variables: {} }),
    firstBlank: ['code'],
    isRetellOnly: true,
  },
  mcp: {
    ...LIST,
    summary: 'Runs a tool of an MCP server',
    fields: () => ({ mcp_id: '', mcp_tool_name: '', wait_for_result: true }),
    firstBlank: ['mcp_id'],
  },
  sms: {
    summary: 'Sends the caller a text message',
    fields: () => ({ instruction: { type: 'static_text', text: '' } }),
    firstBlank: IN_PROMPT,
    fixedEdges: SMS_EDGES,
    requiredEdges: SMS_EDGES,
  },
  press_digit: {
    ...LIST,
    summary: 'Presses a key in a phone menu',
    fields: () => PROMPT,
    firstBlank: IN_PROMPT,
  },
  transfer_call: {
    ...HAND_OVER,
    summary: 'Hands the call to a phone number',
    fields: () => ({
      transfer_destination: { type: 'predefined', number: '' },
      transfer_option: { type: 'cold_transfer' },
    }),
    firstBlank: ['transfer_destination', 'number'],
  },
  agent_swap: {
    ...HAND_OVER,
    summary: 'Lets another agent take over',
    fields: () => ({ agent_id: '', post_call_analysis_setting: 'both_agents' }),
    firstBlank: ['agent_id'],
  },
  component: {
    ...LIST_WITH_ELSE,
    summary: 'Runs a component, and goes on when that ends',
    fields: (id) => ({ component_id: id, component_type: 'local' }),
    firstBlank: ['component_id'],
    isRetellOnly: true,
  },
  end: { summary: 'Hangs up, or leaves a component', fields: () => ({}) },
  bridge_transfer: {
    summary: 'In a transfer agent, puts the caller through',
    fields: () => ({}),
    isRetellOnly: true,
  },
  cancel_transfer: {
    summary: 'In a transfer agent, sends the caller back',
    fields: () => ({}),
    isRetellOnly: true,
  },
};

/** Nothing for a type that we do not know. */
export function formOf({ type }: Stage): NodeForm | undefined {
  const known = NODE_TYPES.find((each) => each === type?.value);
  return known && NODE_FORMS[known];
}

export function fixedEdgesOf(form: NodeForm | undefined): FixedEdge[] {
  return (form?.fixedEdges ?? []).flatMap((key) => FIXED_EDGES.filter((edge) => edge.key === key));
}

/** The edges that a node must have even while they lead nowhere. Dialgem asks only for an SMS's. */
export function requiredEdgesOf(dialect: Dialect, form: NodeForm | undefined): FixedEdge[] {
  const isAskedFor = (key: string) => dialect.id === 'retell' || SMS_EDGES.includes(key);
  return fixedEdgesOf(form).filter(
    ({ key }) => form?.requiredEdges?.includes(key) && isAskedFor(key),
  );
}
