import { InvalidArgumentError, Option } from 'commander';
import { agentIdOf } from '../../core/dialects/agent-id';
import type { Agent } from '../../core/model/agent';
import { VENDORS, type Vendor } from '../../core/remote/platforms/vendors';
import { UsageError } from '../failure';

export interface PlatformOptions {
  readonly platform?: Vendor['id'];
}

export interface AgentOptions extends PlatformOptions {
  readonly agent?: string;
}

export interface VersionOptions {
  readonly agentVersion?: string;
}

export function versionOption(): Option {
  const description = 'a number, a tag or latest_published (default: the latest, even a draft)';
  return new Option('--agent-version <version>', description).argParser((text) => {
    // An unset variable in a script must not stand for the draft.
    if (text.trim() === '') {
      throw new InvalidArgumentError('Give a number, a tag or latest_published.');
    }
    return text.trim();
  });
}

export function platformOption(): Option {
  const description = 'the platform to ask, if the keys of both are set';
  return new Option('--platform <name>', description).choices(Object.keys(VENDORS));
}

export function agentIdFrom(options: AgentOptions, agent: Agent, path: string): string {
  const id = options.agent ?? agentIdOf(agent);
  if (id === undefined) {
    throw new UsageError(
      `${path}: The file does not say which agent it is. Give its id with --agent. "agent-json pull" lists them.`,
    );
  }
  return id;
}
