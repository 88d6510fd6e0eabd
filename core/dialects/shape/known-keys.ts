import dialgemSchema from '../../../schemas/dialgem.schema.json';
import retellSchema from '../../../schemas/retell.schema.json';
import type { Dialect } from '../../model/dialect';

/** The keys of one kind of object, each with the JSON types of its value; none if any will do. */
export type KnownKeys = ReadonlyMap<string, readonly string[]>;

export interface Vocabulary {
  readonly agent: KnownKeys;
  readonly state: KnownKeys;
  readonly edge: KnownKeys;
  readonly parameters: KnownKeys;
  /** What every tool has, whatever its type. */
  readonly tool: KnownKeys;
  readonly toolsByType: ReadonlyMap<string, KnownKeys>;
}

/** As much of JSON Schema as our own schemas use to declare keys. */
interface Schema {
  readonly type?: string | readonly string[];
  readonly const?: unknown;
  readonly enum?: readonly unknown[];
  readonly properties?: Readonly<Record<string, Schema | undefined>>;
  readonly definitions?: Readonly<Record<string, Schema | undefined>>;
  readonly $ref?: string;
  readonly allOf?: readonly Schema[];
  readonly if?: Schema;
  readonly then?: Schema;
  readonly [otherKeyword: string]: unknown;
}

export const VOCABULARIES: Readonly<Record<Dialect['id'], Vocabulary>> = {
  retell: readVocabulary(retellSchema),
  dialgem: readVocabulary(dialgemSchema),
};

function readVocabulary(root: Schema): Vocabulary {
  const definition = (name: string): Schema => root.definitions?.[name] ?? {};
  const keysOf = (schema: Schema, toolType?: string): KnownKeys =>
    new Map(declaredKeys(schema, toolType));

  function declaredKeys(schema: Schema, toolType?: string): [string, readonly string[]][] {
    const parts = [...(schema.allOf ?? [])];
    if (schema.$ref) {
      parts.push(definition(schema.$ref.replace('#/definitions/', '')));
    }
    if (schema.then && typesSelecting(schema).some((type) => type === toolType)) {
      parts.push(schema.then);
    }
    return [...ownKeys(schema), ...parts.flatMap((part) => declaredKeys(part, toolType))];
  }

  const tool = definition('tool');
  const toolTypes = (tool.allOf ?? []).flatMap(typesSelecting);
  return {
    agent: keysOf(root),
    state: keysOf(definition('state')),
    edge: keysOf(definition('edge')),
    parameters: keysOf(definition('schema')),
    tool: keysOf(tool),
    toolsByType: new Map(toolTypes.map((type) => [type, keysOf(tool, type)])),
  };
}

function ownKeys({ properties = {} }: Schema): [string, readonly string[]][] {
  return Object.entries(properties).map(([key, value]) => [key, [value?.type ?? []].flat()]);
}

/** The tool types for which a branch's `if` holds. */
function typesSelecting(branch: Schema): string[] {
  const condition = branch.if?.properties?.type;
  return (condition?.enum ?? [condition?.const]).filter((type) => typeof type === 'string');
}
