import { secretsIn } from '../../dialects/secrets';
import type { ListedAgent } from '../../remote/platforms/platform';
import type { Vendor } from '../../remote/platforms/vendors';
import type { AgentRow } from './list-agents';
import type { Pull } from './pull';

export function agentListJson(vendor: Vendor, rows: readonly AgentRow[]) {
  const agents = rows.map((row) => ({ ...agentJson(row), reason: row.failure }));
  return { platform: vendor.id, agents };
}

export function pullsJson(vendor: Vendor, pulls: readonly Pull[]) {
  return { platform: vendor.id, agents: pulls.map(pullJson) };
}

function pullJson(pull: Pull) {
  const head = { ...agentJson(pull.agent), outcome: pull.outcome };
  if ('reason' in pull) {
    return { ...head, reason: pull.reason };
  }
  const { version = null, isDraft = null, text } = pull.agent;
  return { ...head, file: pull.path, version, draft: isDraft, secrets: secretsIn(text).length };
}

function agentJson({ id, name, kind = 'unknown', isChat }: ListedAgent) {
  return { id, name, kind, channel: isChat ? 'chat' : 'voice' };
}
