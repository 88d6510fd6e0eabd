import { DIALGEM } from '../dialects/dialgem';
import { RETELL } from '../dialects/retell';
import type { Dialect } from '../model/dialect';
import type { JsonRecord } from '../syntax/json-node';

/** A small agent to start from. It has no findings, and shows each part of the format once. */
export interface Starter {
  readonly dialect: Dialect;
  /** What tells it from the others, for a list to choose from. */
  readonly summary: string;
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
          topic: { type: 'string', description: 'What the call is about, in a few words.' },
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

export const STARTERS: readonly Starter[] = [
  {
    dialect: RETELL,
    summary: 'with "general_prompt" and two states',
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
    dialect: DIALGEM,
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
