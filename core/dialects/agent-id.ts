import type { Agent } from '../model/agent';
import { nodesAround, stringAt } from '../syntax/json-node';

/** The platform's id of the agent. Most exports from a dashboard leave it empty. */
export function agentIdOf({ root, node, dialect }: Agent): string | undefined {
  const owners = nodesAround(root, node.span.start).filter(({ kind }) => kind === 'object');
  const keys = dialect.id === 'dialgem' ? ['agent_id', 'id'] : ['agent_id'];
  return owners.flatMap((owner) => keys.map((key) => stringAt(owner, key)?.value)).find(Boolean);
}
