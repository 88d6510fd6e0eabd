import type { ExitId, StageId } from '../../model/agent';
import type { Dialect } from '../../model/dialect';
import type { JsonRecord } from '../../syntax/json-node';

/**
 * An agent with all that it means and none of how it is written. Keys are sorted, and the
 * platform's bookkeeping is gone. Whatever has no field of its own is among the settings.
 */
export interface CanonicalAgent extends CanonicalBody {
  readonly dialect: Dialect;
  /** What stands around the agent, such as an export's voice and webhook. Absent if it is bare. */
  readonly wrapper: Settings | undefined;
  readonly prompt: string;
}

export interface CanonicalBody extends Settings {
  readonly start: string | undefined;
  readonly tools: readonly CanonicalPart[];
  /** Those of components too. */
  readonly stages: readonly CanonicalStage[];
  readonly components: readonly CanonicalComponent[];
}

export interface Settings {
  readonly settings: JsonRecord;
  /** What holds for a key that is not among the settings, where that is known. */
  readonly defaults?: JsonRecord;
  /** For the settings that hold ids: the same values, with a name before each id. */
  readonly shown?: JsonRecord;
  readonly spelling?: Spelling;
  /** The name of the value that these settings describe, which tells whether it is a secret. */
  readonly valueName?: string;
}

/** How a holder's keys are written, those with a field of their own included. */
export interface Spelling {
  /** What means the same as leaving it out: a null, a default or something empty. */
  readonly redundant: JsonRecord;
  /** The other keys. */
  readonly meaningful: readonly string[];
}

export interface CanonicalStage extends Settings {
  readonly id: StageId;
  /** Only a node has a name besides its id. */
  readonly naming?: Naming;
  /** The id of the component that it is in. */
  readonly component?: string;
  readonly prompt: string;
  readonly edges: readonly CanonicalEdge[];
  readonly tools: readonly CanonicalPart[];
}

export interface Naming {
  readonly written: string | undefined;
  /** What people see, even if no name is written. */
  readonly title: string;
}

/** A tool, or a value that an edge passes. */
export interface CanonicalPart extends Settings {
  readonly name: string;
  /** Only the parts of a flow have one. */
  readonly id?: string;
}

/** Its name is the id of its destination. */
export interface CanonicalEdge extends CanonicalPart {
  /** Only in a flow. A state's edge is known by its destination. */
  readonly exit?: ExitId;
  /** For an edge with a place of its own in its node, what the dashboard calls it. */
  readonly role?: string;
  readonly values: readonly CanonicalPart[];
}

export interface CanonicalComponent extends CanonicalPart {
  /** What its stages know it by, even if no id is written. */
  readonly component: string;
  readonly tools: readonly CanonicalPart[];
}
