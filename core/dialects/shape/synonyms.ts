import { DIALGEM } from '../dialgem';
import { FLOW_KEYS, KEYS } from '../keys';
import { RETELL } from '../retell';

/** By key, what people write in its place, having another format in mind. */
const SYNONYMS = new Map<string, readonly string[]>([
  [RETELL.keys.generalPrompt, ['prompt']],
  [RETELL.keys.openingMessage, [DIALGEM.keys.openingMessage]],
  [RETELL.keys.model, [DIALGEM.keys.model]],
  [RETELL.keys.temperature, [DIALGEM.keys.temperature]],
  [RETELL.keys.toolType, [DIALGEM.keys.toolType]],
  [DIALGEM.keys.generalPrompt, [RETELL.keys.generalPrompt, 'prompt']],
  [DIALGEM.keys.openingMessage, [RETELL.keys.openingMessage]],
  [DIALGEM.keys.model, [RETELL.keys.model]],
  [DIALGEM.keys.temperature, [RETELL.keys.temperature]],
  [KEYS.startingState, ['start_state', 'initial_state']],
  [KEYS.statePrompt, ['prompt', 'instructions']],
  [KEYS.edges, ['transitions']],
  [KEYS.generalTools, [KEYS.tools, 'functions']],
  [KEYS.tools, ['functions']],
  [KEYS.destination, ['destination', 'destination_state', 'destination_name', 'target', 'to']],
  [KEYS.description, ['condition']],
  [KEYS.name, ['state_name', 'tool_name']],
  ['url', ['endpoint', 'webhook_url']],
  [FLOW_KEYS.globalPrompt, [RETELL.keys.generalPrompt, DIALGEM.keys.generalPrompt, 'prompt']],
  [FLOW_KEYS.startNode, ['start_node', 'entry_node_id', KEYS.startingState]],
  [FLOW_KEYS.instruction, ['prompt', KEYS.statePrompt]],
  ['text', ['prompt']],
  [
    FLOW_KEYS.destination,
    ['destination', 'destination_id', 'target', 'target_node_id', 'to', KEYS.destination],
  ],
  [FLOW_KEYS.condition, ['condition']],
  [FLOW_KEYS.position, ['position']],
]);

export function isSynonym(written: string, known: string): boolean {
  return SYNONYMS.get(known)?.includes(written) ?? false;
}
