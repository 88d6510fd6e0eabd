import type { JsonNode, JsonObject } from '../syntax/json-node';
import type { JsonString } from '../syntax/json-string';
import type { Dialect } from './dialect';
import type { Component, Exit, ExitId, Stage, StageId } from './stage';
import type { Tool } from './tool';

export type { Exit, ExitId, Stage, StageId };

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
  /** A flow's tools, its components' included. Each is defined once, and stages name it by its id. */
  readonly sharedTools: readonly Tool[];
  /** The platform runs these before the call. The model never sees them, only what they set. */
  readonly preSessionTools: readonly Tool[];
  /** Ids can repeat or be missing. Those of components come last. None in a single-prompt agent. */
  readonly stages: readonly Stage[];
  /** The list itself, or whatever stands in its place. */
  readonly stagesNode: JsonNode | undefined;
  readonly start: JsonString | undefined;
  /** The starting state's name, or whatever stands in its place. */
  readonly startNode: JsonNode | undefined;
  readonly components: readonly Component[];
  /** Whether all stages outside components are one prompt, in which the model moves freely. */
  readonly isFlex: boolean;
  readonly opening: Opening;
  readonly defaults: readonly DefaultVariable[];
  /** Agent-wide strings in which variables are filled, besides the general prompt and the opening. */
  readonly otherTemplates: readonly JsonString[];
  readonly model: string | undefined;
  readonly temperature: number;
  readonly timeZone: string | undefined;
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
