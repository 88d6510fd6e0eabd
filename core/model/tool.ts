import type { JsonObject } from '../syntax/json-node';
import type { JsonString } from '../syntax/json-string';
import type { Parameters } from './parameters';

export interface Tool {
  readonly node: JsonObject;
  /** What a flow's stages name it by. Prompts and the model go by its name. */
  readonly key: JsonString | undefined;
  readonly name: JsonString | undefined;
  /** The platform's name for the type, to show to people. Code goes by `effect`. */
  readonly type: string | undefined;
  readonly effect: ToolEffect;
  readonly description: JsonString | undefined;
  readonly parameters: Parameters | undefined;
  readonly responseVariables: readonly ResponseVariable[];
  /** What the agent says while the tool runs, if anything. */
  readonly waitingLine: WaitingLine | undefined;
  /** Whether the model replies to the result at once. Otherwise it waits for the caller. */
  readonly speaksAfter: boolean;
  /** Every string of the tool in which variables are filled, its description included. */
  readonly templates: readonly JsonString[];
}

export type ToolEffect =
  | { readonly kind: 'request'; readonly request: ToolRequest }
  | { readonly kind: 'extract'; readonly variables: readonly ExtractedVariable[] }
  | { readonly kind: 'end' }
  /** A person or another agent takes the call over. */
  | { readonly kind: 'hand-over' }
  /** A script that reads variables as `dv.name`. */
  | { readonly kind: 'code'; readonly code: JsonString | undefined }
  /** Something that only the platform can do: SMS, digits, calendars, MCP, unknown types. */
  | { readonly kind: 'platform' };

export interface ToolRequest {
  readonly url: JsonString | undefined;
  readonly method: string;
  readonly headers: readonly NamedValue[];
  readonly query: readonly NamedValue[];
  /** Whether the body is the bare arguments. */
  readonly argumentsAtRoot: boolean;
  readonly timeoutMs: number;
  readonly retries: number;
}

export interface NamedValue {
  readonly name: JsonString;
  readonly value: JsonString;
}

/** A variable that is taken from a tool's JSON result. */
export interface ResponseVariable {
  readonly name: JsonString;
  /** Such as `data.items[0].id`. */
  readonly path: string;
}

export interface ExtractedVariable {
  readonly name: JsonString;
  readonly type: string | undefined;
  readonly description: JsonString | undefined;
  readonly choices: readonly string[];
  readonly isRequired: boolean;
}

export type WaitingLine =
  | { readonly kind: 'fixed'; readonly text: string }
  /** The model words the line, following the instruction if there is one. */
  | { readonly kind: 'worded'; readonly instruction: string | undefined };

/** Whether this agent's part of the call is over once the tool has run. */
export function endsCall(tool: Tool): boolean {
  return tool.effect.kind === 'end' || tool.effect.kind === 'hand-over';
}

/** The names of the variables that calling the tool stores. */
export function variablesSetBy(tool: Tool): JsonString[] {
  const extracted = tool.effect.kind === 'extract' ? tool.effect.variables : [];
  return [...extracted, ...tool.responseVariables].map((variable) => variable.name);
}
