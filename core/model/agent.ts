import type { JsonNode, JsonObject } from '../syntax/json-node';
import type { JsonString } from '../syntax/json-string';
import type { Dialect } from './dialect';
import type { Parameters } from './parameters';
import type { Tool } from './tool';

/** What the author wrote, mistakes included. A value of the wrong type counts as absent. */
export interface Agent {
  readonly node: JsonObject;
  /** The whole file: the body itself, or the export or wrapper around it. */
  readonly root: JsonNode;
  /** The same object in each version of one document, under which they share what is known. */
  readonly lineage: object;
  readonly dialect: Dialect;
  readonly agentType: JsonNode | undefined;
  readonly generalPrompt: JsonString | undefined;
  readonly generalTools: readonly Tool[];
  /** False for a partial update, whose general tools are unknown rather than missing. */
  readonly listsGeneralTools: boolean;
  /** The platform runs these before the call. The model never sees them, only what they set. */
  readonly preSessionTools: readonly Tool[];
  /** A list, since names can repeat or be missing. Empty for a single-prompt agent. */
  readonly stages: readonly Stage[];
  /** The list itself, or whatever stands in its place. */
  readonly stagesNode: JsonNode | undefined;
  readonly start: JsonString | undefined;
  /** The starting state's name, or whatever stands in its place. */
  readonly startNode: JsonNode | undefined;
  readonly opening: Opening;
  readonly defaults: readonly DefaultVariable[];
  /** Agent-wide strings in which variables are filled, besides the general prompt and the opening. */
  readonly otherTemplates: readonly JsonString[];
  readonly model: string | undefined;
  readonly temperature: number;
  readonly timeZone: string | undefined;
}

/** What the code knows a stage by. A state's is its name, and empty if it has none. */
export type StageId = string & { readonly brand: 'stage' };

/** Tells an exit from the others of its stage. An edge's is the name of its destination. */
export type ExitId = string & { readonly brand: 'exit' };

/** A place that a call can be in. People see its label, and the code goes by its id. */
export interface Stage {
  readonly node: JsonObject;
  readonly id: StageId;
  /** What references to it spell. */
  readonly key: JsonString | undefined;
  /** What people read. */
  readonly label: JsonString | undefined;
  readonly prompt: JsonString | undefined;
  readonly tools: readonly Tool[];
  readonly exits: readonly Exit[];
}

/** A way out of a stage. Two may have the same ends. */
export interface Exit {
  readonly node: JsonObject;
  readonly id: ExitId;
  /** The stage that `destination` names, which need not exist. */
  readonly to: StageId | undefined;
  readonly destination: JsonString | undefined;
  readonly description: JsonString | undefined;
  readonly parameters: Parameters | undefined;
}

export interface Opening {
  readonly firstSpeaker: 'agent' | 'caller';
  /** Said as written. Without it, an agent that speaks first lets the model word the opening. */
  readonly message: JsonString | undefined;
}

export interface DefaultVariable {
  readonly name: JsonString;
  /** Absent for `null`, which sets nothing. */
  readonly value: string | undefined;
}
