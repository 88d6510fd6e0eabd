import type { Dialect } from '../../model/dialect';
import { cachedPer } from '../../syntax/cached';
import { SCHEMA_FILES, schemaFileOf } from '../schemas';

/** The keys of one kind of object, each with the JSON types of its value; none if any will do. */
export type KnownKeys = ReadonlyMap<string, readonly string[]>;

/** The keys of an object whose `type` decides about some of them. */
export type KeysByType = (type: string | undefined) => KnownKeys;

export interface Vocabulary {
  readonly agent: KnownKeys;
  readonly component: KnownKeys;
  readonly stage: KeysByType;
  readonly global: KnownKeys;
  readonly edge: KnownKeys;
  readonly parameters: KnownKeys;
  readonly tool: KeysByType;
}

/** As much of JSON Schema as our own schemas use to declare keys. */
interface Schema {
  readonly type?: string | readonly string[];
  readonly const?: unknown;
  readonly enum?: readonly unknown[];
  readonly properties?: Readonly<Record<string, Schema | undefined>>;
  readonly $ref?: string;
  readonly allOf?: readonly Schema[];
  readonly if?: Schema;
  readonly then?: Schema;
  readonly else?: Schema;
  readonly [otherKeyword: string]: unknown;
}

/** A part of a schema, with the file in which its references start. */
interface Part {
  readonly schema: Schema;
  readonly file: string;
}

const FILES = SCHEMA_FILES as Readonly<Record<string, Schema | undefined>>;

export const vocabularyOf = cachedPer((dialect: Dialect): Vocabulary => {
  const own = schemaFileOf(dialect);
  // A flow has the definitions that both platforms share, and the tools of Retell's states.
  const isFlow = dialect.kind === 'flow';
  const defined = (name: string, shared: string): Part[] =>
    (isFlow ? [shared, own] : [own]).map((file) => resolve(`#/definitions/${name}`, file));
  const ofFlows = (name: string) => defined(name, 'flow.schema.json');
  const ofTools = (name: string) => defined(name, 'retell.schema.json');
  return {
    agent: keysOf([resolve('#', own)]),
    component: keysOf(ofFlows('component')),
    stage: keysByType(ofFlows(isFlow ? 'node' : 'state')),
    global: keysOf(ofFlows('globalSetting')),
    edge: keysOf(ofFlows('edge')),
    parameters: keysOf(ofTools('schema')),
    tool: keysByType(ofTools('tool')),
  };
});

function keysByType(parts: readonly Part[]): KeysByType {
  const types = parts.flatMap(({ schema }) => schema.allOf ?? []).flatMap(typesSelecting);
  const byType = new Map<string | undefined, KnownKeys>();
  return (written) => {
    const type = types.find((each) => each === written);
    const keys = byType.get(type) ?? keysOf(parts, type);
    byType.set(type, keys);
    return keys;
  };
}

function keysOf(parts: readonly Part[], type?: string): KnownKeys {
  const keys = new Map<string, readonly string[]>();
  for (const [key, types] of parts.flatMap((part) => declaredKeys(part, type))) {
    // A part that only adds to a key's schema does not repeat its types.
    keys.set(key, types.length > 0 ? types : (keys.get(key) ?? []));
  }
  return keys;
}

function declaredKeys({ schema, file }: Part, type?: string): [string, readonly string[]][] {
  const isSelected = typesSelecting(schema).some((each) => each === type);
  const inner = [...(schema.allOf ?? []), ...(schema.then && isSelected ? [schema.then] : [])];
  const parts = [
    ...inner.map((each) => ({ schema: each, file })),
    ...(schema.$ref ? [resolve(schema.$ref, file)] : []),
  ];
  const own = Object.entries(schema.properties ?? {}).map(
    ([key, value = {}]): [string, readonly string[]] => [key, typesOf({ schema: value, file })],
  );
  return [...own, ...parts.flatMap((part) => declaredKeys(part, type))];
}

function typesOf({ schema, file }: Part): readonly string[] {
  const reference = schema.$ref ?? (schema.then ? undefined : schema.else?.$ref);
  return reference ? typesOf(resolve(reference, file)) : [schema.type ?? []].flat();
}

/** An empty schema where the file has no such part. */
function resolve(reference: string, from: string): Part {
  const [name = '', pointer = ''] = reference.split('#');
  const file = name || from;
  const schema = pointer
    .split('/')
    .slice(1)
    .reduce((outer, step) => outer?.[step] as Schema | undefined, FILES[file]);
  return { schema: schema ?? {}, file };
}

/** The types for which a branch's `if` holds. */
function typesSelecting(branch: Schema): string[] {
  const condition = branch.if?.properties?.type;
  return (condition?.enum ?? [condition?.const]).filter((type) => typeof type === 'string');
}
