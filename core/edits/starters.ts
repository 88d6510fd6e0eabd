import { DIALGEM, DIALGEM_FLOW } from '../dialects/dialgem';
import { RETELL, RETELL_FLOW } from '../dialects/retell';
import { RETIREMENT } from '../dialects/retirement';
import type { Dialect } from '../model/dialect';
import type { JsonRecord } from '../syntax/json-node';

/** A small agent to start from. It has no findings, and shows each part of the format once. */
export interface Starter {
  readonly dialect: Dialect;
  readonly title: string;
  /** What tells it from the others, for a list to choose from. */
  readonly summary: string;
  /** What to know before choosing it. */
  readonly note?: string;
  readonly body: JsonRecord;
}

const GENERAL_PROMPT =
  'You answer the phone for {{business_name}}.\nKeep each reply to one or two sentences.';
const OPENING = 'Hello, this is {{business_name}}. How can I help?';
const DEFAULTS = { business_name: 'My Business' };
const END_CALL = {
  name: 'end_call',
  description: 'End the call once the caller has said goodbye.',
};

const TOPIC = { type: 'string', description: 'What the call is about, in a few words.' };

const WELCOME = {
  name: 'welcome',
  state_prompt: 'Find out what the caller needs.',
  edges: [
    {
      destination_state_name: 'take_message',
      description: 'The caller has said what they are calling about.',
      parameters: {
        type: 'object',
        properties: {
          topic: TOPIC,
        },
        required: ['topic'],
      },
    },
  ],
};

const TAKE_MESSAGE = {
  name: 'take_message',
  state_prompt:
    'The caller is asking about {{topic}}.\nAsk for their name and number, and read both back.',
  edges: [{ destination_state_name: 'welcome', description: 'The caller wants something else.' }],
};

const edge = (id: string, to: string, prompt: string) => ({
  id,
  destination_node_id: to,
  transition_condition: { type: 'prompt', prompt },
});

const FLOW: JsonRecord = {
  start_speaker: 'agent',
  global_prompt: GENERAL_PROMPT,
  default_dynamic_variables: DEFAULTS,
  start_node_id: 'welcome',
  begin_tag_display_position: { x: 0, y: 0 },
  nodes: [
    {
      id: 'welcome',
      name: 'Welcome',
      type: 'conversation',
      instruction: { type: 'static_text', text: OPENING },
      edges: [edge('edge-1', 'note-the-topic', 'The caller has said what they are calling about.')],
      display_position: { x: 400, y: 0 },
    },
    {
      id: 'note-the-topic',
      name: 'Note the topic',
      type: 'extract_dynamic_variables',
      variables: [{ name: 'topic', ...TOPIC }],
      else_edge: edge('edge-2', 'take-a-message', 'Else'),
      display_position: { x: 800, y: 0 },
    },
    {
      id: 'take-a-message',
      name: 'Take a message',
      type: 'conversation',
      instruction: { type: 'prompt', text: TAKE_MESSAGE.state_prompt },
      edges: [edge('edge-3', 'goodbye', 'The caller has confirmed their name and number.')],
      display_position: { x: 1200, y: 0 },
    },
    {
      id: 'goodbye',
      name: 'Goodbye',
      type: 'end',
      speak_during_execution: true,
      instruction: { type: 'prompt', text: 'Thank the caller and say goodbye.' },
      display_position: { x: 1600, y: 0 },
    },
  ],
};

export const STARTERS: readonly Starter[] = [
  {
    dialect: RETELL_FLOW,
    title: 'Retell conversation flow',
    summary: 'with four nodes, to import in the dashboard',
    // The dashboard fails on a bare flow. The least that it needs around one is our guess.
    body: {
      agent_name: 'My agent',
      channel: 'voice',
      response_engine: { type: 'conversation-flow' },
      voice_id: '11labs-Adrian',
      language: 'en-US',
      conversationFlow: { model_choice: { type: 'cascading', model: 'gpt-4.1' }, ...FLOW },
    },
  },
  {
    dialect: RETELL,
    title: 'Retell multi-prompt agent',
    summary: 'with "general_prompt" and two states',
    note: `Retell takes no new ones from ${RETIREMENT.noNewOnes}, and no edits from ${RETIREMENT.noEdits}. Choose a flow for it.`,
    body: {
      begin_message: OPENING,
      general_prompt: GENERAL_PROMPT,
      default_dynamic_variables: DEFAULTS,
      general_tools: [{ type: 'end_call', ...END_CALL }],
      starting_state: WELCOME.name,
      states: [WELCOME, TAKE_MESSAGE],
    },
  },
  {
    dialect: DIALGEM_FLOW,
    title: 'Dialgem conversation flow',
    summary: 'with four nodes in "flow_config"',
    body: { name: 'My agent', agent_type: 'flow', flow_config: FLOW },
  },
  {
    dialect: DIALGEM,
    title: 'Dialgem multi-prompt agent',
    summary: 'with "system_prompt" and two states',
    body: {
      name: 'My agent',
      agent_type: 'multi_prompt',
      first_message: OPENING,
      system_prompt: GENERAL_PROMPT,
      default_dynamic_variables: DEFAULTS,
      starting_state: WELCOME.name,
      states: [WELCOME, { ...TAKE_MESSAGE, tools: [{ kind: 'end_call', ...END_CALL }] }],
    },
  },
];
