import type { Agent, DefaultVariable, Exit, ExitId, Opening, StageId } from '../model/agent';
import type { Dialect } from '../model/dialect';
import type { Tool } from '../model/tool';
import { toExactValue, writeJson } from '../syntax/exact-json';
import {
  isAbsentOrNull,
  objectsAt,
  propertiesOf,
  propertyOf,
  stringAt,
  valueAt,
  type JsonNode,
  type JsonObject,
  type JsonProperty,
} from '../syntax/json-node';
import type { JsonString } from '../syntax/json-string';
import { originOf } from '../syntax/moved';
import { DIALGEM, DIALGEM_TOOLS } from './dialgem';
import { exitIds } from './exit-ids';
import { KEYS } from './keys';
import { LazyStage, type StageParts } from './lazy-stage';
import { readModel } from './read-model';
import { readParameters } from './read-parameters';
import { readTemplates, readTool, stringsIn, type ToolConventions } from './read-tool';
import { RETELL, RETELL_TOOLS } from './retell';

/** Reads the agent at `node`. Reading never fails and never repairs. */
export function readAgent(node: JsonObject, wrapper: JsonNode, lineage: object): Agent {
  const [dialect, conventions] = isDialgem(node)
    ? [DIALGEM, DIALGEM_TOOLS]
    : [RETELL, RETELL_TOOLS];
  const read = (state: JsonObject) => readState(state, conventions);
  return {
    node,
    root: wrapper,
    lineage,
    dialect,
    agentType: valueAt(node, KEYS.agentType),
    generalPrompt: stringAt(node, dialect.keys.generalPrompt),
    generalTools: objectsAt(node, KEYS.generalTools).map((tool) => readTool(tool, conventions)),
    listsGeneralTools: propertyOf(node, KEYS.generalTools) !== undefined,
    preSessionTools: readPreSessionTools(node, wrapper, conventions),
    stages: objectsAt(node, KEYS.states).map((state) => new LazyStage(state, idOf(state), read)),
    stagesNode: valueAt(node, KEYS.states),
    start: stringAt(node, KEYS.startingState),
    startNode: valueAt(node, KEYS.startingState),
    opening: readOpening(node, dialect),
    defaults: propertiesOf(valueAt(node, KEYS.defaults)).map(readDefault),
    otherTemplates: readOtherTemplates(node, wrapper),
    ...readModel(node, dialect),
    timeZone: (stringAt(node, 'timezone') ?? stringAt(wrapper, 'timezone'))?.value,
  };
}

function isDialgem(node: JsonObject): boolean {
  const has = (key: string): boolean => propertyOf(node, key) !== undefined;
  return (
    has(KEYS.agentType) || (has(DIALGEM.keys.generalPrompt) && !has(RETELL.keys.generalPrompt))
  );
}

function idOf(state: JsonObject): StageId {
  return (stringAt(originOf(state), KEYS.name)?.value ?? '') as StageId;
}

function readState(node: JsonObject, conventions: ToolConventions): StageParts {
  const name = stringAt(node, KEYS.name);
  const idFor = exitIds();
  return {
    key: name,
    label: name,
    prompt: stringAt(node, KEYS.statePrompt),
    tools: objectsAt(node, KEYS.tools).map((tool) => readTool(tool, conventions)),
    exits: objectsAt(node, KEYS.edges).map((edge) => readEdge(edge, idFor)),
  };
}

function readEdge(node: JsonObject, idFor: (written: string | undefined) => ExitId): Exit {
  const destination = stringAt(node, KEYS.destination);
  return {
    node,
    id: idFor(destination?.value),
    to: destination?.value as StageId | undefined,
    destination,
    description: stringAt(node, KEYS.description),
    parameters: readParameters(node),
  };
}

function readOpening(node: JsonObject, dialect: Dialect): Opening {
  const message = stringAt(node, dialect.keys.openingMessage);
  const waits = stringAt(node, 'start_speaker')?.value === 'user' || message?.value === '';
  return { firstSpeaker: waits ? 'caller' : 'agent', message };
}

/** They belong to the agent's settings, which an export keeps beside the body. */
function readPreSessionTools(
  node: JsonObject,
  wrapper: JsonNode | undefined,
  conventions: ToolConventions,
): Tool[] {
  const holder = propertyOf(node, KEYS.preSessionTools) ? node : wrapper;
  return objectsAt(holder, KEYS.preSessionTools).map((tool) => readTool(tool, conventions));
}

/** An export keeps the voicemail and the webhook beside the agent's body, not in it. */
function readOtherTemplates(node: JsonObject, wrapper: JsonNode | undefined): JsonString[] {
  const settings = ['voicemail_message', 'voicemail_option', 'webhook_url'].flatMap(
    (key) => valueAt(node, key) ?? valueAt(wrapper, key) ?? [],
  );
  return [...objectsAt(node, 'mcps').flatMap(readTemplates), ...settings.flatMap(stringsIn)];
}

function readDefault({ key, value }: JsonProperty): DefaultVariable {
  if (!value || isAbsentOrNull(value)) {
    return { name: key, value: undefined };
  }
  return {
    name: key,
    value: value.kind === 'string' ? value.value : writeJson(toExactValue(value)),
  };
}
