import type { Severity } from '../../config/config';
import type { Excerpt } from './word-diff';

/** One difference between two agents. This is also the command line's JSON. Secrets are masked. */
export type Change = Place & ChangeDetail;

/** Where a change is. A renamed state goes by its new name. */
export interface Place {
  /** Absent for the agent as a whole. */
  readonly state?: string;
  /** The destination of the edge. */
  readonly destination?: string;
  /** The name of a value that the edge passes. */
  readonly value?: string;
  readonly tool?: string;
  /** The setting stands around the agent, and its key is counted from the file's root. */
  readonly wrapper?: true;
}

export type PartKind = 'edge' | 'value' | 'tool';

export type ChangeDetail =
  | { readonly kind: 'state-added' | 'state-removed'; readonly prompt: string }
  /** `mentions` counts the places in texts where the name changed along with it. */
  | {
      readonly kind: 'state-renamed';
      readonly from: string;
      readonly to: string;
      readonly mentions: number;
    }
  | {
      readonly kind: 'starting-state-changed';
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
