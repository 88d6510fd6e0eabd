import type { Agent, Exit, Stage } from '../../model/agent';
import type { Parameters } from '../../model/parameters';
import { cachedPerStage, dialectOf } from '../../model/stage-cache';
import { ownTools } from '../../model/stages';
import type { Tool } from '../../model/tool';
import { cachedPer } from '../../syntax/cached';
import {
  propertiesOf,
  type JsonNode,
  type JsonObject,
  type JsonProperty,
} from '../../syntax/json-node';
import type { JsonString } from '../../syntax/json-string';
import { checkShape } from './check-shape';
import { vocabularyOf, type KnownKeys, type Vocabulary } from './known-keys';
import { isNearly, isRespelling } from './spelling';
import { isSynonym } from './synonyms';

export interface MisspelledKey {
  readonly key: JsonString;
  readonly expected: string;
}

/** Words in their own right that happen to be one typo from a known key. */
const OTHER_WORDS = new Set(['mode', 'status', 'stats', 'stages', 'cost', 'definition']);

/** People switch a key off, or mark it as their own, with a sign in front: `_model`, `$title`. */
const MARKED_KEY = /^[_$#/.-]/;

const SCHEMA_MAPS = ['properties', '$defs', 'definitions'];
const SCHEMA_HOLDERS = ['items', 'additionalProperties', 'anyOf', 'oneOf', 'allOf'];

/** Unknown keys that stand for a known, absent one. */
export const misspelledKeys = cachedPer((agent: Agent): readonly MisspelledKey[] =>
  [undefined, ...agent.stages].flatMap((stage) => misspelledKeysIn(agent, stage)),
);

/** Those in one stage or, with none, in the rest of the agent. */
export function misspelledKeysIn(agent: Agent, stage: Stage | undefined): MisspelledKey[] {
  if (!(stage ? hasMisspelling(agent, stage) : hasGeneralMisspelling(agent))) {
    return [];
  }
  // A misspelling that leaves a required key missing is an error of shape.
  const reported = new Set(checkShape(agent, stage).map(({ span }) => span.start));
  return misspellingsIn(agent, stage).filter(({ key }) => !reported.has(key.span.start));
}

const hasMisspelling = cachedPerStage(
  dialectOf,
  (agent, stage) => misspellingsIn(agent, stage).length > 0,
);

const hasGeneralMisspelling = cachedPer(
  (agent: Agent) => misspellingsIn(agent, undefined).length > 0,
);

function misspellingsIn(agent: Agent, stage: Stage | undefined): MisspelledKey[] {
  const vocabulary = vocabularyOf(agent.dialect);
  return [
    ...(stage ? misspelledInStage(stage, vocabulary) : misspelledInAgent(agent, vocabulary)),
    ...ownTools(agent, stage).flatMap((tool) =>
      misspelledInOwner(tool, vocabulary.tool(tool.type), vocabulary),
    ),
  ];
}

function misspelledInAgent({ node, components }: Agent, vocabulary: Vocabulary): MisspelledKey[] {
  return [
    ...misspelledIn(node, vocabulary.agent),
    ...components.flatMap((component) => misspelledIn(component.node, vocabulary.component)),
  ];
}

function misspelledInStage(stage: Stage, vocabulary: Vocabulary): MisspelledKey[] {
  return [
    ...misspelledIn(stage.node, vocabulary.stage(stage.type?.value)),
    ...(stage.global ? misspelledIn(stage.global.node, vocabulary.global) : []),
    ...stage.exits.flatMap((exit) => misspelledInOwner(exit, vocabulary.edge, vocabulary)),
  ];
}

function misspelledInOwner(
  { node, parameters }: Tool | Exit,
  known: KnownKeys,
  vocabulary: Vocabulary,
): MisspelledKey[] {
  const inSchemas = schemasOf(parameters).flatMap((each) =>
    misspelledIn(each, vocabulary.parameters),
  );
  return [...misspelledIn(node, known), ...inSchemas];
}

/** The schema and those inside it, but not the maps whose keys are the author's own names. */
function schemasOf(parameters: Parameters | undefined): JsonObject[] {
  const schemas = parameters ? [parameters.node] : [];
  // The loop also reaches the schemas that it appends.
  for (const schema of schemas) {
    for (const inner of directlyInside(schema)) {
      if (inner.kind === 'object') {
        schemas.push(inner);
      }
    }
  }
  return schemas;
}

function directlyInside(schema: JsonObject): JsonNode[] {
  const holders = propertiesOf(schema).filter(({ value }) => value?.kind !== 'string');
  return holders.flatMap(({ key, value }) => {
    if (SCHEMA_MAPS.includes(key.value)) {
      return propertiesOf(value).flatMap((property) => property.value ?? []);
    }
    if (!value || !SCHEMA_HOLDERS.includes(key.value)) {
      return [];
    }
    return value.kind === 'array' ? value.items : [value];
  });
}

function misspelledIn(node: JsonObject, known: KnownKeys): MisspelledKey[] {
  if (node.properties.every(({ key }) => known.has(key.value))) {
    return [];
  }
  const properties = propertiesOf(node);
  const present = new Set(properties.map(({ key }) => key.value));
  const absent = [...known].filter(([key]) => !present.has(key));
  return properties
    .filter(({ key }) => !known.has(key.value) && !MARKED_KEY.test(key.value))
    .flatMap((property) => {
      const match =
        absent.find(([key]) => isRespelling(property.key.value, key)) ??
        absent.find(([key, types]) => isMeantAs(property, key, types));
      return match ? { key: property.key, expected: match[0] } : [];
    });
}

/** A near miss or a synonym counts only if its value would suit the known key. */
function isMeantAs({ key, value }: JsonProperty, known: string, types: readonly string[]): boolean {
  const suits = types.length === 0 || (value !== undefined && types.includes(jsonTypeOf(value)));
  const isTypo = !OTHER_WORDS.has(key.value.toLowerCase()) && isNearly(key.value, known);
  return suits && (isTypo || isSynonym(key.value, known));
}

function jsonTypeOf(node: JsonNode): string {
  if (node.kind !== 'literal') {
    return node.kind;
  }
  return node.value === null ? 'null' : typeof node.value;
}
