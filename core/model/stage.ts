import type { JsonObject } from '../syntax/json-node';
import type { JsonString } from '../syntax/json-string';
import type { Equation } from './equation';
import type { Parameters } from './parameters';
import type { Tool } from './tool';

/** A state's name, or a node's id, after its component's if it is in one. Empty if it has none. */
export type StageId = string & { readonly brand: 'stage' };

/** Tells an exit from the others of its stage: its destination's name or, in a flow, its own id. */
export type ExitId = string & { readonly brand: 'exit' };

/** A place that a call can be in: a state, or a node of a flow. */
export interface Stage extends StageHead {
  /** What references to it spell. */
  readonly key: JsonString | undefined;
  /** Its name, as it is written. In a flow it may repeat. */
  readonly label: JsonString | undefined;
  /** The platform's word for a node's type, to show to people. Code goes by `work`. */
  readonly type: JsonString | undefined;
  readonly work: Work;
  readonly prompt: JsonString | undefined;
  /** How the agent speaks here: as the prompt guides the model, its very words, or not at all. */
  readonly speech: 'worded' | 'fixed' | 'none';
  /** Those that are written in the stage, for the model to call. */
  readonly tools: readonly Tool[];
  /** The shared tools that it runs or offers. */
  readonly toolReferences: readonly Reference[];
  readonly exits: readonly Exit[];
  /** Set if a call can jump here from anywhere. */
  readonly global: GlobalEntry | undefined;
  readonly examples: readonly MoveExample[];
  /** Sample conversations that teach the model how to talk here. */
  readonly dialogues: readonly Sample[];
  /** The model that answers here, in place of the agent's. */
  readonly model: string | undefined;
  /** Where the platform's dashboard draws it. */
  readonly position: { readonly x: number; readonly y: number } | undefined;
}

/** What is known of a stage without reading it. */
export interface StageHead {
  readonly node: JsonObject;
  readonly id: StageId;
  /** What people see: its name or, failing that, its key. */
  readonly title: string;
  /** The component that it is part of. */
  readonly component: Component | undefined;
}

export type Work =
  /** The agent and the caller take turns. Every state is of this kind. */
  | { readonly kind: 'talk' }
  | { readonly kind: 'branch' }
  /** Hangs up or, in a component, returns from it. */
  | { readonly kind: 'end' }
  | { readonly kind: 'unknown' }
  | RunWork
  | { readonly kind: 'enter'; readonly component: Reference | undefined };

/** Runs one tool on arrival: a function, code, an extraction, an SMS or a transfer. */
export interface RunWork {
  readonly kind: 'run';
  /** The stage itself, read as a tool. Absent if it runs the tool that it refers to. */
  readonly tool: Tool | undefined;
  /** What transcripts and mocks call that own tool. */
  readonly toolName: string | undefined;
  /** Whether the stage is left only once there is a result. */
  readonly waits: boolean;
}

/** The id of a tool or a component. */
export interface Reference {
  readonly key: JsonString;
  /** Whether what it names is kept by the platform, outside the file. */
  readonly isExternal: boolean;
}

/** A way out of a stage. Two may have the same ends. */
export interface Exit {
  readonly node: JsonObject;
  readonly id: ExitId;
  /** Its own id, as a flow writes it. */
  readonly key: JsonString | undefined;
  /** The stage that `destination` names, which need not exist. */
  readonly to: StageId | undefined;
  readonly destination: JsonString | undefined;
  /** Whether it returns to the stage from which the call jumped here. It has no destination then. */
  readonly goesBack: boolean;
  readonly when: Condition;
  /** What the model is told about an exit that it chooses. */
  readonly description: JsonString | undefined;
  readonly parameters: Parameters | undefined;
}

export type Condition =
  /** A stub is what the dashboard adds for a new edge, before anyone has described it. */
  { readonly kind: 'model'; readonly isStub: boolean } | EquationCondition | FixedCondition;

export interface EquationCondition {
  readonly kind: 'equation';
  readonly node: JsonObject;
  readonly join: 'all' | 'any';
  readonly terms: readonly Equation[];
}

/** The exit's place in the stage says when it is taken, and its prompt is a set phrase. */
export interface FixedCondition {
  readonly kind: 'always' | 'skip' | 'else' | 'success' | 'failure';
  readonly prompt: JsonString | undefined;
  readonly setPhrase: string;
}

export interface GlobalEntry {
  readonly node: JsonObject;
  readonly condition: JsonString | undefined;
  /** For how many moves after a visit the jump is not offered. */
  readonly coolDown: number | undefined;
  readonly examples: readonly (Sample & { readonly jumps: boolean })[];
}

export interface Sample {
  readonly node: JsonObject;
  readonly lines: readonly { readonly role: string; readonly text: string }[];
}

/** A sample conversation that teaches the model where to go. With no destination, it is to stay. */
export interface MoveExample extends Sample {
  readonly destination: JsonString | undefined;
  readonly to: StageId | undefined;
}

/** A flow within the flow. */
export interface Component {
  readonly node: JsonObject;
  /** What the ids of its stages start with, before a slash. */
  readonly id: string;
  /** What references to it spell. Files often lack it. */
  readonly key: JsonString | undefined;
  readonly label: JsonString | undefined;
  readonly start: JsonString | undefined;
  readonly tools: readonly Tool[];
  readonly isFlex: boolean;
}

/** The id of the stage that a key names, for someone who stands in `component`. */
export function idWithin(component: Component | undefined, key: string): StageId {
  return (component ? `${component.id}/${key}` : key) as StageId;
}
