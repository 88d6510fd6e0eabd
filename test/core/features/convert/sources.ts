import { readFileSync } from 'node:fs';
import { readAgentFile } from '../../../../core/dialects/agent-file';
import { convertToFlow } from '../../../../core/features/convert/convert';
import { textOf } from '../../../support/marked';

export const END_CALL = { type: 'end_call', name: 'end_call' };

export const customTool = (name, settings = {}) => ({
  type: 'custom',
  name,
  url: `https://example.com/${name}`,
  ...settings,
});

export const edgeTo = (state, properties = undefined, required = undefined) => ({
  destination_state_name: state,
  description: `The caller is ready for ${state}.`,
  ...(properties && { parameters: { type: 'object', properties, required } }),
});

export const state = (name, settings = {}) => ({ name, state_prompt: 'Be kind.', ...settings });

export const agentOf = (states, settings = {}) => ({
  general_prompt: 'You take bookings.',
  general_tools: [END_CALL],
  starting_state: states[0]?.name,
  states,
  ...settings,
});

export const exampleText = (name) =>
  readFileSync(new URL(`../../../../examples/${name}`, import.meta.url), 'utf8');

/** The Dialgem example, as its author would write it for Retell. */
export function bikeShopForRetell() {
  const shop = JSON.parse(exampleText('bike-shop.agent.json'));
  const toolOf = ({ kind, speak_during_execution: line, ...rest }) => ({
    type: kind,
    ...rest,
    ...(line && { speak_during_execution: true, execution_message_description: line }),
  });
  return {
    model: shop.llm_model,
    begin_message: shop.first_message,
    general_prompt: shop.system_prompt,
    default_dynamic_variables: shop.default_dynamic_variables,
    starting_state: shop.starting_state,
    states: shop.states.map((each) => ({ ...each, tools: each.tools?.map(toolOf) })),
  };
}

/** The conversion, with its export parsed and the report's items by their kind. */
export async function converted(source) {
  const conversion = await convertToFlow(readAgentFile(textOf(source)));
  if ('reason' in conversion) {
    throw new Error(conversion.reason);
  }
  const { conversationFlow: body, ...around } = JSON.parse(conversion.flow);
  return {
    ...conversion,
    body,
    around,
    node: (id) => body.nodes.find((node) => node.id === id),
    told: Object.fromEntries(
      conversion.differences.map(({ kind, places }) => [kind, places.map(({ text }) => text)]),
    ),
  };
}
