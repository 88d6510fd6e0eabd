import { Option, type Command } from 'commander';
import { platformIdOf } from '../../core/dialects/dashboard-export';
import type { Agent } from '../../core/model/agent';
import { VENDORS, type Vendor } from '../../core/remote/platforms/vendors';
import { UsageError } from '../failure';

export interface PlatformOptions {
  readonly platform?: Vendor['id'];
}

export interface AgentOptions extends PlatformOptions {
  readonly agent?: string;
}

export function platformOption(): Option {
  const description = 'the platform to ask, if the keys of both are set';
  return new Option('--platform <name>', description).choices(Object.keys(VENDORS));
}

export function addAgentOptions<C extends Command>(command: C): C {
  return command
    .option('--agent <id>', "the agent's id on the platform (default: the file's)")
    .addOption(platformOption());
}

/** For a run without the `flag` that would ask a platform. */
export function refuseAgentOptions({ agent, platform }: AgentOptions, flag: string): void {
  if (agent !== undefined || platform !== undefined) {
    throw new UsageError(`${agent === undefined ? '--platform' : '--agent'} needs ${flag}.`);
  }
}

export function agentIdFrom(options: AgentOptions, agent: Agent, path: string): string {
  const id = options.agent ?? platformIdOf(agent);
  if (id === undefined) {
    throw new UsageError(
      `${path}: The file does not say which agent it is. Give its id with --agent. "agent-json pull" lists them.`,
    );
  }
  return id;
}
