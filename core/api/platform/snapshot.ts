import { exportTextBeside } from '../../dialects/dashboard-export';
import type { Agent } from '../../model/agent';
import type { Platform } from '../../remote/platforms/platform';
import { describeVersion, readRemote } from './read-remote';

/** An agent as the platform had it, to be compared with one file. It is never saved. */
export interface Snapshot {
  /** `Retell (version 3, a draft)`. */
  readonly name: string;
  readonly text: string;
  /** On what cannot be compared. */
  readonly notes: readonly string[];
}

/** Rejects with a `PlatformError`. */
export async function takeSnapshot(
  platform: Platform,
  id: string,
  local: Agent,
  version?: string,
): Promise<Snapshot> {
  const remote = await readRemote(platform, { id }, version);
  const name = `${platform.vendor.label} (${describeVersion(remote)})`;
  return { name, ...exportTextBeside(local, remote.exported) };
}
