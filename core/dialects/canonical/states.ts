import type { Agent, Exit, Stage } from '../../model/agent';
import { firstStage } from '../../model/stages';
import { isList, type JsonRecord } from '../../syntax/json-node';
import { KEYS } from '../keys';
import { isWrittenRecord } from '../written-value';
import type { CanonicalBody, CanonicalEdge, CanonicalPart, CanonicalStage } from './parts';
import { canonicalTool, settingsOf, type Source } from './settings';

export function canonicalStates(source: Source, agent: Agent): CanonicalBody {
  return {
    start: (agent.start ?? firstStage(agent)?.key)?.value,
    ...settingsOf(source, 'agent', agent.node, {
      strings: [agent.dialect.keys.generalPrompt, KEYS.startingState],
      lists: [KEYS.generalTools, KEYS.states],
    }),
    tools: agent.generalTools.map((tool) => canonicalTool(source, tool)),
    stages: agent.stages.map((stage) => canonicalState(source, stage)),
    components: [],
  };
}

function canonicalState(source: Source, stage: Stage): CanonicalStage {
  return {
    id: stage.id,
    prompt: stage.prompt?.value ?? '',
    ...settingsOf(source, 'state', stage.node, {
      strings: [KEYS.name, KEYS.statePrompt],
      lists: [KEYS.edges, KEYS.tools],
    }),
    edges: stage.exits.map((exit) => canonicalEdge(source, exit)),
    tools: stage.tools.map((tool) => canonicalTool(source, tool)),
  };
}

function canonicalEdge(source: Source, exit: Exit): CanonicalEdge {
  const name = exit.destination?.value ?? '';
  const { settings, spelling } = settingsOf(source, 'edge', exit.node, {
    strings: [KEYS.destination],
  });
  const { [KEYS.parameters]: schema, ...otherSettings } = settings;
  const split = isWrittenRecord(schema) ? splitSchema(schema) : undefined;
  if (!split) {
    return { name, settings, spelling, values: [] };
  }
  const hasRest = Object.keys(split.rest).length > 0;
  return {
    name,
    settings: hasRest ? { ...otherSettings, [KEYS.parameters]: split.rest } : otherSettings,
    spelling,
    values: split.values,
  };
}

/** A well-formed schema's properties, and what it says beyond them. */
function splitSchema(
  schema: JsonRecord,
): { values: CanonicalPart[]; rest: JsonRecord } | undefined {
  const { type, properties, required = [], ...rest } = schema;
  if (type !== 'object' || !isWrittenRecord(properties) || !isList(required)) {
    return undefined;
  }
  const values = Object.entries(properties).map(([name, each]) => ({
    name,
    valueName: name,
    settings: { required: required.includes(name), schema: each },
  }));
  const strays = required.filter(
    (name) => typeof name !== 'string' || !Object.hasOwn(properties, name),
  );
  return { values, rest: strays.length > 0 ? { ...rest, required: strays } : rest };
}
