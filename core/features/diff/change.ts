import type { Severity } from '../../config/config';
import type { ExitId } from '../../model/agent';
import type { Excerpt } from './word-diff';

/** One difference between two agents. This is also the command line's JSON. Secrets are masked. */
export type Change = Place & ChangeDetail;

/** Where a change is, by ids. What was renamed goes by its new id. */
export interface Place extends Labels {
  /** A state's name or a node's id. Absent for the agent as a whole. */
  readonly state?: string;
  readonly component?: string;
  /** The id of a flow's edge. */
  readonly exit?: ExitId;
  /** What the dashboard calls an edge that has a place of its own in its node, such as "Else". */
  readonly role?: string;
  /** The destination of the edge. Empty if it has none. */
  readonly destination?: string;
  /** The name of a value that the edge passes. */
  readonly value?: string;
  readonly tool?: string;
  /** Set for a flow's tool, whose name need not be unique. */
  readonly toolId?: string;
  /** The setting stands around the agent, and its key is counted from the file's root. */
  readonly wrapper?: true;
}

/** What people call the parts of a flow. A name that repeats has its id after it. */
export interface Labels {
  readonly label?: string;
  readonly componentLabel?: string;
  readonly destinationLabel?: string;
  /** For `from` and `to`, where those are ids of nodes. */
  readonly fromLabel?: string;
  readonly toLabel?: string;
}

export type PartKind = 'edge' | 'value' | 'tool' | 'component';

export type ChangeDetail =
  | {
      readonly kind: 'state-added' | 'state-removed';
      readonly prompt: string;
      /** Only for a node. Those of a state are changes of their own. */
      readonly settings?: readonly Setting[];
    }
  /** `mentions` counts the places in texts where the name changed along with it. */
  | {
      readonly kind: 'state-renamed';
      readonly from: string;
      readonly to: string;
      readonly mentions: number;
    }
  | {
      readonly kind: 'starting-state-changed' | 'label-changed' | 'edge-redirected';
      readonly from: string | null;
      readonly to: string | null;
    }
  | { readonly kind: 'prompt-changed'; readonly excerpts: readonly Excerpt[] }
  | { readonly kind: `${PartKind}-${'added' | 'removed'}`; readonly settings: readonly Setting[] }
  | ({ readonly kind: `${PartKind | 'setting'}-changed` } & SettingChange)
  | {
      readonly kind: 'edges-reordered' | 'tools-reordered';
      readonly from: readonly string[];
      readonly to: readonly string[];
      /** For a flow's edges, whose ids are in `to`: where each of them leads. */
      readonly toLabels?: readonly string[];
    }
  | {
      readonly kind: 'finding-added' | 'finding-removed';
      readonly rule: string;
      readonly severity: Severity;
      readonly message: string;
    };

export interface Setting {
  /** The keys down to the value, joined by dots. */
  readonly key: string;
  /** A string as it is, and any other value as JSON. */
  readonly text: string;
}

export interface SettingChange {
  readonly key: string;
  /** Null where the setting is absent and has no known default. */
  readonly from: string | null;
  readonly to: string | null;
  /** Empty if all that differs is where each secret stands. */
  readonly excerpts: readonly Excerpt[];
}
