import * as vscode from 'vscode';
import { describeKind, withKinds } from '../../core/api/platform/list-agents';
import type { ListedAgent } from '../../core/remote/platforms/platform';
import { withoutIcons } from '../foreign-text';
import type { Account } from './accounts';
import { onAccount } from './session';

export interface AgentItem extends vscode.QuickPickItem {
  /** Absent for all agents. */
  readonly agent?: ListedAgent;
}

export function itemFor(agent: ListedAgent): AgentItem & { readonly agent: ListedAgent } {
  return {
    label: withoutIcons(agent.name || agent.id),
    description: withoutIcons([describeKind(agent), agent.id].filter(Boolean).join(' · ')),
    agent,
  };
}

/**
 * Gives the agent that was picked, or nothing for all of them. Finding out an agent's kind takes
 * requests of its own, so the list shows at once and the kinds follow.
 */
export async function pickAgentToPull(
  account: Account,
  agents: readonly ListedAgent[],
): Promise<ListedAgent | undefined> {
  const picker = vscode.window.createQuickPick<AgentItem>();
  const all = { label: '$(folder) All Agents…', description: 'into a folder' };
  picker.title = `Pull Agent from ${account.vendor.label}`;
  picker.placeholder = 'Search by name, kind or id';
  const separator = { label: '', kind: vscode.QuickPickItemKind.Separator };
  picker.items = [all, separator, ...agents.map(itemFor)];
  picker.matchOnDescription = true;
  picker.keepScrollPosition = true;
  picker.ignoreFocusOut = true;

  const closed = new AbortController();
  const picked = new Promise<AgentItem>((resolve, reject) => {
    picker.onDidAccept(() => picker.selectedItems.forEach(resolve));
    picker.onDidHide(() => reject(new vscode.CancellationError()));
  });
  picker.show();
  const filling = fillInKinds(picker, account, agents, closed.signal);
  try {
    return (await picked).agent;
  } finally {
    picker.dispose();
    closed.abort();
    await filling;
  }
}

async function fillInKinds(
  picker: vscode.QuickPick<AgentItem>,
  account: Account,
  agents: readonly ListedAgent[],
  signal: AbortSignal,
): Promise<void> {
  const onRow = (row: ListedAgent): void => {
    const item = itemFor(row);
    const updated = (each: AgentItem) => (each.agent?.id === row.id ? item : each);
    const active = picker.activeItems.map(updated);
    picker.items = picker.items.map(updated);
    // Until the editor has told us of its own choice, setting none would leave Enter dead.
    if (active.length > 0) {
      picker.activeItems = active;
    }
  };
  const unknown = agents.filter(({ kind }) => kind === undefined);
  picker.busy = true;
  // An agent whose kind is not found can still be picked, and pulling it says what is wrong.
  await onAccount(account, { signal }, (platform) => withKinds(platform, unknown, { onRow })).catch(
    () => undefined,
  );
  picker.busy = false;
}
