import * as vscode from 'vscode';
import { listAgents, NO_AGENTS } from '../../core/api/platform/list-agents';
import { soundAgentAt } from '../../core/api/read-agent';
import { agentIdOf } from '../../core/dialects/agent-id';
import { agentNameOf } from '../../core/dialects/dashboard-export';
import type { Agent } from '../../core/model/agent';
import type { ListedAgent } from '../../core/remote/platforms/platform';
import { VENDORS } from '../../core/remote/platforms/vendors';
import { answerTo, askToPick } from '../ask';
import { readAgentDocument } from '../agent-documents';
import type { Account, Accounts } from './accounts';
import { itemFor } from './agent-picker';
import { withPlatform } from './session';

/** The agent on a platform that a file stands for. */
export interface Counterpart {
  readonly local: Agent;
  readonly account: Account;
  readonly id: string;
}

export async function counterpartOf(
  accounts: Accounts,
  file: vscode.Uri,
  title: string,
): Promise<Counterpart> {
  const document = await vscode.workspace.openTextDocument(file);
  const local = soundAgentAt(file.toString(), readAgentDocument(document));
  const account = await accounts.choose(title, VENDORS[local.dialect.id]);
  return { local, account, id: agentIdOf(local) ?? (await pickId(account, local, title)) };
}

/** Never none. */
export async function agentsOf(account: Account): Promise<ListedAgent[]> {
  const title = `Listing the agents on ${account.vendor.label}`;
  const agents = await withPlatform(account, title, listAgents);
  if (agents.length === 0) {
    throw new Error(NO_AGENTS);
  }
  return agents;
}

/** The agent that has the file's name comes first. */
async function pickId(account: Account, local: Agent, title: string): Promise<string> {
  const ownName = agentNameOf(local);
  const rank = ({ name }: ListedAgent): number => (name === ownName ? 0 : 1);
  const agents = (await agentsOf(account)).sort((first, second) => rank(first) - rank(second));
  const placeHolder = 'The file has no id. Which agent is it?';
  const options = { title, placeHolder, matchOnDescription: true };
  return (await answerTo(askToPick(agents.map(itemFor), options))).agent.id;
}
