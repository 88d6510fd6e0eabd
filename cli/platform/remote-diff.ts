import { compareWithSnapshot, type Comparison } from '../../core/api/compare/compare';
import { takeSnapshot } from '../../core/api/platform/snapshot';
import { readAgentAt } from '../../core/api/read-agent';
import { UsageError } from '../failure';
import { filesWithStdin } from '../stdin';
import { printProblem, secrets } from '../terminal';
import { agentIdFrom, type AgentOptions, type VersionOptions } from './options';
import { withPlatform } from './session';

export async function compareWithRemote(
  [path, ...others]: readonly string[],
  options: AgentOptions & VersionOptions,
): Promise<Comparison> {
  if (path === undefined || others.length > 0) {
    throw new UsageError('--remote takes one file.');
  }
  const files = filesWithStdin();
  const local = await readAgentAt(files, path);
  const id = agentIdFrom(options, local, path);
  const snapshot = await withPlatform({ ...options, local }, (platform) =>
    takeSnapshot(platform, id, local, options.agentVersion),
  );
  secrets.learn(snapshot.text);
  const comparison = await compareWithSnapshot(files, path, snapshot);
  if (comparison.agents.length === 0) {
    // No title will say which version is the same.
    printProblem(`Compared with ${snapshot.name}.`);
  }
  return comparison;
}
