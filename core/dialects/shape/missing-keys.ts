import { propertiesOf, propertyOf } from '../../syntax/json-node';
import type { JsonString } from '../../syntax/json-string';
import type { ShapeProblem } from '../../syntax/shape-reader';
import { quote, quoteList } from '../../syntax/wording';
import { KEYS } from '../keys';
import type { Place } from './place';
import { isNearly } from './spelling';
import { isSynonym } from './synonyms';
import { capitalize } from './phrases';

/** What to put under a missing key, by the key that holds its object and its own. */
const CONTENTS = new Map([
  ['states.name', 'the name that edges will use for it'],
  ['edges.destination_state_name', 'the name of the state to move to'],
  ['edges.description', 'the condition on which the model should move'],
  ['tools.type', 'the kind of tool, such as "custom" or "end_call"'],
  ['tools.name', 'the name that the model will call it by'],
  ['tools.description', 'a sentence on when to call the tool'],
  ['tools.url', 'the address to call'],
  ['tools.variables', 'a list of the values to store'],
  ['tools.agent_id', 'the id of the agent that takes over'],
  ['tools.post_call_analysis_setting', '"both_agents" or "only_destination_agent"'],
  ['tools.sms_content', 'the message, as { "type": "predefined", "text": "…" }'],
  ['tools.code', 'the JavaScript to run'],
  ['variables.type', '"string", "number", "boolean" or "enum"'],
  ['variables.description', 'a sentence on what to store'],
  ['variables.choices', 'a list of the values to choose from'],
  ['transfer_destination.type', '"predefined" or "inferred"'],
  ['transfer_destination.number', 'the number to dial'],
  ['parameters.type', 'the value "object"'],
  ['parameters.properties', 'a schema for each value, or {} for none'],
  ['tools.tool_id', 'the id that nodes will use for it'],
  ['nodes.id', 'the id that edges will use for it'],
  ['nodes.type', 'the kind of node, such as "conversation" or "function"'],
  ['nodes.instruction', '{ "type": "prompt", "text": "…" }'],
  ['nodes.tool_id', 'the id of the tool to run'],
  ['nodes.tool_type', '"local" for a tool of this file'],
  ['nodes.component_type', '"local" for a component of this file'],
  ['nodes.wait_for_result', 'true if an edge tests the result'],
  ['nodes.else_edge', 'the edge to take when no other is'],
  ['nodes.edge', 'the edge to take when the transfer fails'],
  ['nodes.success_edge', 'the edge to take once the message is sent'],
  ['nodes.failed_edge', 'the edge to take when it cannot be sent'],
  ['nodes.variables', 'a list of the values to store'],
  ['nodes.transfer_destination', '{ "type": "predefined", "number": "…" }'],
  ['nodes.transfer_option', '{ "type": "cold_transfer" }'],
  ['nodes.post_call_analysis_setting', '"both_agents" or "only_destination_agent"'],
  ['edges.id', 'a text that no other edge of the flow has'],
  ['edges.destination_node_id', 'the id of the node to move to'],
  ['edges.transition_condition', '{ "type": "prompt", "prompt": "…" }'],
  ['instruction.type', '"prompt" or "static_text"'],
  ['transition_condition.type', '"prompt" or "equation"'],
  ['transition_condition.operator', '"&&" or "||"'],
  ['global_node_setting.condition', 'a sentence on when a call should jump here'],
  ['model_choice.type', 'the value "cascading"'],
]);

/** A problem on each key that was meant to be a required one, and one for all that are left. */
export function explainMissingKeys(place: Place, missing: readonly string[]): ShapeProblem[] {
  const problems: ShapeProblem[] = [];
  const absent: string[] = [];
  // A key that still waits for its value is a syntax error, and reported as one.
  for (const key of missing.filter((each) => !propertyOf(place.node, each))) {
    const written = keyMeantAs(place, key);
    if (written) {
      const message = `${lacks(place, [key])} Rename ${quote(written.value)} to ${quote(key)}.`;
      problems.push({ span: written.span, message });
    } else {
      absent.push(key);
    }
  }
  if (absent.length > 0) {
    const { start } = place.node.span;
    const span = place.name?.span ?? { start, end: start + 1 };
    problems.push({ span, message: `${lacks(place, absent)} ${wayOut(place, absent)}` });
  }
  return problems;
}

function keyMeantAs(place: Place, missing: string): JsonString | undefined {
  const keys = propertiesOf(place.node).map(({ key }) => key);
  return (
    keys.find((key) => isNearly(key.value, missing)) ??
    keys.find((key) => isSynonym(key.value, missing))
  );
}

function lacks(place: Place, keys: readonly string[]): string {
  return `${capitalize(place.label)} needs ${quoteList(keys)}.`;
}

function wayOut(place: Place, keys: readonly string[]): string {
  if (keys.length > 1) {
    return place.role === 'schema'
      ? 'Write it as { "type": "object", "properties": { … } }, with the values inside.'
      : 'Add them.';
  }
  const owner = place.key === KEYS.generalTools ? KEYS.tools : place.key;
  const content = CONTENTS.get([owner, ...keys].join('.'));
  return content ? `Add it, with ${content}.` : 'Add it.';
}
