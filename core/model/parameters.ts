import type { JsonNode, JsonObject } from '../syntax/json-node';
import type { JsonString } from '../syntax/json-string';

/** The JSON Schema of what the model fills in when it calls a tool or takes an edge. */
export interface Parameters {
  readonly node: JsonObject;
  /** The top-level properties. */
  readonly properties: readonly Parameter[];
  /** As written: a name here need not be a property. */
  readonly required: readonly JsonString[];
  /** Descriptions and constants at any depth: the strings in which variables are filled. */
  readonly templates: readonly JsonString[];
}

export interface Parameter {
  readonly name: JsonString;
  readonly schema: JsonNode | undefined;
  readonly type: string | undefined;
  readonly description: JsonString | undefined;
  readonly isRequired: boolean;
}
