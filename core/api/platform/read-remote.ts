import { readAgentFile, soundAgentOf } from '../../dialects/agent-file';
import { exportText } from '../../dialects/dashboard-export';
import {
  PlatformError,
  type AgentKey,
  type Platform,
  type RemoteAgent,
} from '../../remote/platforms/platform';
import { isId } from '../../remote/platforms/replies';
import { quote } from '../../syntax/wording';
import { describeKind } from './list-agents';

/** An agent of the platform's that our own reader serves. */
export interface ReadableAgent extends RemoteAgent {
  /** Its dashboard export. */
  readonly text: string;
}

/** The agent is sound, but its prompts are not on the platform. */
export class NothingToPull extends PlatformError {
  constructor(message: string) {
    super('request', message);
  }
}

/** Rejects with a `PlatformError`. */
export async function readRemote(
  platform: Platform,
  key: AgentKey,
  version?: string,
): Promise<ReadableAgent> {
  const remote = await platform.readAgent({ ...key, id: checkedId(key.id) }, version);
  const name = `The agent ${quote(remote.name || remote.id)}`;
  if (version !== undefined && !fitsVersion(remote, version)) {
    const message = `${name} was asked for at version ${quote(version)}, but ${platform.vendor.label} gave ${describeVersion(remote)}.`;
    throw new PlatformError('request', message);
  }
  if (remote.kind === 'custom-llm') {
    throw new NothingToPull(
      `${name} uses a custom LLM, so its prompts are on your own server and not on ${platform.vendor.label}.`,
    );
  }
  if (remote.kind === 'unknown') {
    throw new PlatformError('request', `${name} is of a kind that Agent JSON does not know.`);
  }
  const text = exportText(remote.exported);
  const agent = soundAgentOf(readAgentFile(text));
  if ('reason' in agent) {
    throw new PlatformError('request', `${name} makes no file that can be read. ${agent.reason}`);
  }
  return { ...remote, text };
}

export function checkedId(id: string): string {
  if (!isId(id)) {
    throw new PlatformError('request', `${quote(id)} is not an agent's id.`);
  }
  return id;
}

/** `"Front desk" (multi-prompt), version 3, a draft`. */
export function describePulled(agent: RemoteAgent): string {
  return `${quote(agent.name || agent.id)} (${describeKind(agent)}), ${describeVersion(agent)}`;
}

export function describeVersion({ version, isDraft, use }: RemoteAgent): string {
  const number = version === undefined ? 'an unnumbered version' : `version ${version}`;
  const state = isDraft !== undefined && (isDraft ? 'a draft' : 'published');
  return [number, state, use].filter(Boolean).join(', ');
}

/** Whatever stands between us and the platform may drop the query, and then the latest comes. */
function fitsVersion({ version, isDraft }: RemoteAgent, wanted: string): boolean {
  return /^\d+$/.test(wanted)
    ? version === Number(wanted)
    : !(wanted === 'latest_published' && isDraft);
}
