import type { Agent } from '../model/agent';
import { objectsAt } from '../syntax/json-node';

/** Such a server may supply tools that the file does not list. */
export function hasMcpServers(agent: Agent): boolean {
  return [agent, ...agent.components].some(({ node }) => objectsAt(node, 'mcps').length > 0);
}
