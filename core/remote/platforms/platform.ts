import type { AgentKind } from '../../dialects/dashboard-export';
import type { JsonRecord } from '../../syntax/json-node';
import type { Vendor } from './vendors';

/**
 * All that can be asked of an account on a platform, and all of it only reads. A method makes one
 * request at a time, and rejects with a `PlatformError` unless it was stopped.
 */
export interface Platform {
  readonly vendor: Vendor;
  readonly listAgents: () => Promise<ListedAgent[]>;
  /** `version` is a number, a tag or `latest_published`. Default: the latest, be that a draft. */
  readonly readAgent: (agent: AgentKey, version?: string) => Promise<RemoteAgent>;
  /** Newest first. `since` is in milliseconds since 1970. */
  readonly listCalls: (agentId: string, since: number) => AsyncIterable<CallPage>;
}

export interface AgentKey {
  readonly id: string;
  /** Retell keeps chat agents apart. Knowing it saves a request. */
  readonly isChat?: boolean;
}

export interface ListedAgent extends AgentKey {
  readonly name: string;
  /** Absent if the list does not tell, as Retell's never does. */
  readonly kind?: AgentKind;
}

export interface RemoteAgent extends ListedAgent {
  readonly kind: AgentKind;
  readonly version: number | undefined;
  readonly isDraft: boolean | undefined;
  /** What the platform tells of the calls that run this version, such as `tagged "prod"`. */
  readonly use: string | undefined;
  /** In the shape of a dashboard export, and with the platform's secrets still in it. */
  readonly exported: JsonRecord;
}

export interface CallPage {
  readonly calls: readonly ListedCall[];
  /** On all pages together, if the platform says. */
  readonly total: number | undefined;
}

export interface ListedCall {
  readonly id: string;
  readonly agentId: string | undefined;
  /** In milliseconds since 1970. */
  readonly startedAt: number | undefined;
  readonly hasEnded: boolean;
  /** The log, without what would let its reader join the call or hear it. */
  readonly read: () => Promise<JsonRecord>;
}

/**
 * - `key`: no request will fare better.
 * - `outage`: the platform cannot be reached or cannot answer, which may pass.
 * - `missing`, `request`: something is wrong with the one thing that was asked for.
 */
export type Fault = 'key' | 'outage' | 'missing' | 'request';

/** The message is fit for the user, and never holds the key. */
export class PlatformError extends Error {
  constructor(
    readonly fault: Fault,
    message: string,
  ) {
    super(message);
  }
}
