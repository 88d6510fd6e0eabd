import { FLOW_KEYS, KEYS } from '../../dialects/keys';
import { AGENT_BOOKKEEPING } from '../../dialects/platform-defaults';
import { RETELL } from '../../dialects/retell';
import { EXPORTED_FLOW_KEY, EXPORTED_STATES_KEY, findBodies } from '../../dialects/wrappers';
import type { Agent } from '../../model/agent';
import {
  booleanAt,
  isAbsentOrNull,
  objectAt,
  propertiesOf,
  propertyOf,
  stringAt,
  type JsonObject,
  type JsonProperty,
  type JsonRecord,
} from '../../syntax/json-node';
import { touches } from '../../syntax/span';
import { quote } from '../../syntax/wording';
import type { Carrier } from './carrier';
import { spokenOpening } from './nodes';

// Source for all keys: retell-sdk 5.66.1, and Retell's deprecation notice for `model_config`.

/** An LLM and a flow have these alike. */
const SAME_IN_A_FLOW = [
  'begin_after_user_silence_ms',
  'model_config',
  'model_temperature',
  'tool_call_strict_mode',
  KEYS.defaults,
  'knowledge_base_ids',
  'kb_config',
  'mcps',
];

/** The flow has these in another form. */
const REWRITTEN = [
  RETELL.keys.generalPrompt,
  RETELL.keys.openingMessage,
  RETELL.keys.model,
  KEYS.generalTools,
  KEYS.states,
  KEYS.startingState,
  'start_speaker',
  'model_high_priority',
  'is_transfer_llm',
];

const ENGINE = 'response_engine';
const EXPORT_SIGNS = [EXPORTED_STATES_KEY, ENGINE, 'voice_id', 'agent_name'];

/** Settings of the agent around the LLM, which people also write beside its prompts. */
const AGENT_SETTINGS = [
  'agent_name',
  'voice_id',
  'language',
  'timezone',
  'voicemail_message',
  'voicemail_option',
  'webhook_url',
  KEYS.preSessionTools,
];

/** An agent must have a voice. This is the one in the SDK's examples. */
const STAND_IN_VOICE = 'retell-Cimo';

/** All of the flow but its nodes and tools. */
export function flowSettings(agent: Agent, carrier: Carrier): JsonRecord {
  const { node, generalPrompt, opening } = agent;
  const isTransfer = booleanAt(node, 'is_transfer_llm');
  const unspoken = spokenOpening(agent) ? undefined : opening.message;
  if (unspoken?.value.trim()) {
    const text = `${quote(RETELL.keys.openingMessage)}, since the caller speaks first`;
    carrier.remark('left-out', unspoken.span, text);
  }
  if (agent.start?.value && agent.stages.length === 0) {
    const text = `${quote(KEYS.startingState)}, since there are no states`;
    carrier.remark('left-out', agent.start.span, text);
  }
  const same = propertiesOf(node).filter(
    ({ key, value }) => SAME_IN_A_FLOW.includes(key.value) && !isAbsentOrNull(value),
  );
  return {
    ...(generalPrompt && { [FLOW_KEYS.globalPrompt]: carrier.text(generalPrompt) }),
    start_speaker: unspoken || opening.firstSpeaker === 'caller' ? 'user' : 'agent',
    model_choice: modelChoice(agent, carrier),
    ...carrier.record(same),
    ...(isTransfer !== undefined && { is_transfer_cf: isTransfer }),
  };
}

/** The agent around the flow. It also accounts for each key that neither of the two takes. */
export function exportSettings(agent: Agent, carrier: Carrier): JsonRecord {
  const wrappers = findBodies(agent.root, true)[0]?.wrappers ?? [];
  const exported = wrappers.find((each) => EXPORT_SIGNS.some((key) => propertyOf(each, key)));
  const kept = new Map<string, JsonProperty>();
  for (const holder of [agent.node, ...wrappers]) {
    const owner = holder === agent.node ? 'the LLM' : 'the agent';
    for (const property of settingsIn(holder, agent)) {
      const key = property.key.value;
      const isOfAgent =
        holder === exported ? key !== EXPORTED_FLOW_KEY : AGENT_SETTINGS.includes(key);
      if (AGENT_BOOKKEEPING.includes(key) || key === ENGINE) {
        carrier.leaveOut(property, owner, 'old-id');
      } else if (isOfAgent && !kept.has(key)) {
        kept.set(key, property);
      } else {
        carrier.leaveOut(property, owner);
      }
    }
  }
  const settings = carrier.record([...kept.values()]);
  const lacksVoice = !settings.voice_id && settings.channel !== 'chat';
  if (lacksVoice) {
    const { start } = agent.root.span;
    const text = `The file names no voice, so the flow has ${quote(STAND_IN_VOICE)}`;
    carrier.remark('voice', { start, end: start + 1 }, text);
  }
  return {
    ...settings,
    ...(lacksVoice && { voice_id: STAND_IN_VOICE }),
    [ENGINE]: { type: 'conversation-flow' },
  };
}

/** Less what goes into the flow: the LLM's known keys, and a wrapper's way to the LLM. */
function settingsIn(holder: JsonObject, { node }: Agent): JsonProperty[] {
  const inFlow = [...SAME_IN_A_FLOW, ...REWRITTEN];
  return propertiesOf(holder).filter(({ key, value }) =>
    holder === node ? !inFlow.includes(key.value) : !value || !touches(value.span, node.span.start),
  );
}

function modelChoice({ node, model: configured }: Agent, carrier: Carrier): JsonRecord {
  const isSpeechConfig = stringAt(objectAt(node, 'model_config'), 'type')?.value === 's2s';
  const written = stringAt(node, RETELL.keys.model)?.value;
  const model = written ?? (isSpeechConfig ? undefined : configured) ?? RETELL.defaultModel ?? '';
  const speechModel = stringAt(node, 's2s_model');
  if (speechModel) {
    const text = `${quote(speechModel.value)} gives way to the text model ${quote(model)}`;
    carrier.remark('speech-model', speechModel.span, text);
  }
  const isUrgent = booleanAt(node, 'model_high_priority');
  return { type: 'cascading', model, ...(isUrgent !== undefined && { high_priority: isUrgent }) };
}
