import * as vscode from 'vscode';
import type { StageId } from '../../core/model/agent';
import type { Chats } from '../chat';
import { agentFileFor, agentFileInView } from '../current-agent';
import { asPlainText } from '../foreign-text';
import type { Graphs } from '../graph';
import type { Models } from '../models';
import type { Reports } from '../reports';
import { describeError } from '../tests/report';
import { chooseLogs, logOf, reveal, showReport, type LogSource } from './actions';
import { backtest } from './backtest';
import { CallLenses, SHOW_CALLS_COMMAND } from './lenses';
import type { LoadedCalls } from './loaded-calls';
import { Shelf } from './shelf';
import { CallsTree, OPEN_IN_CHAT_COMMAND, REVEAL_COMMAND, type Branch } from './tree';

/** The Calls view, for the features that supply logs. */
export interface CallsView {
  /** Reads these files and folders in place of the agent's earlier ones. It tells of its own failures. */
  show(agent: vscode.Uri, logs: readonly vscode.Uri[]): Promise<void>;
}

export function register(
  { subscriptions, workspaceState }: vscode.ExtensionContext,
  models: Models,
  chats: Chats,
  graphs: Graphs,
  reports: Reports,
): CallsView {
  const shelf = new Shelf(workspaceState, graphs);
  const tree = new CallsTree(shelf);
  const show: CallsView['show'] = async (agent, logs) => {
    const calls = shelf.add(agent, logs);
    await Promise.all([calls.read(), tree.open()]);
  };
  const chooseAndShow = (kind?: LogSource) => async (given: unknown) => {
    const agent = agentFileFor(given);
    const logs = agent && (await chooseLogs(agent, kind));
    if (agent && logs) {
      await show(agent, logs);
    }
  };
  const onAgent = (action: (calls: LoadedCalls, branch?: Branch) => unknown) => {
    return async (branch?: Branch) => {
      const calls = branch?.calls ?? (await shelf.choose(agentFileInView()));
      await (calls && action(calls, branch));
    };
  };

  subscriptions.push(
    shelf,
    tree,
    new CallLenses(shelf),
    command('agentJson.readCalls', chooseAndShow()),
    command('agentJson.readCallsFromFolder', chooseAndShow('folder')),
    command('agentJson.readCallsFromFiles', chooseAndShow('files')),
    command('agentJson.calls.readFolder', async (folder: vscode.Uri, selected?: vscode.Uri[]) => {
      const agent = agentFileFor(undefined);
      await (agent && show(agent, selected?.length ? selected : [folder]));
    }),
    command(SHOW_CALLS_COMMAND, (given: unknown, stage?: StageId) =>
      tree.open(given instanceof vscode.Uri ? shelf.find(given) : undefined, stage),
    ),
    command(REVEAL_COMMAND, reveal),
    command(OPEN_IN_CHAT_COMMAND, async (branch: Branch) => {
      const { log, event } = await logOf(branch);
      await chats.openCall(branch.calls.source.uri, log, event);
    }),
    command('agentJson.calls.saveAsTest', async (branch: Branch) => {
      const { log } = await logOf(branch);
      const { uri } = branch.calls.source;
      await vscode.commands.executeCommand('agentJson.saveChatAsTest', uri, log);
    }),
    command(
      'agentJson.calls.refresh',
      onAgent((calls) => calls.read()),
    ),
    command(
      'agentJson.calls.showReport',
      onAgent((calls) => showReport(calls, reports)),
    ),
    command(
      'agentJson.calls.backtest',
      onAgent((calls, branch) => backtest(calls, models, reports, branch?.row.stage)),
    ),
    vscode.commands.registerCommand('agentJson.calls.close', (branch?: Branch) => {
      (branch ? [branch.calls] : shelf.all).forEach((calls) => shelf.remove(calls));
    }),
  );
  void shelf.restore();
  return { show };
}

function command(name: string, run: (...given: never[]) => Promise<void>): vscode.Disposable {
  return vscode.commands.registerCommand(name, (...given: never[]) =>
    run(...given).catch((error: unknown) => {
      if (!(error instanceof vscode.CancellationError)) {
        void vscode.window.showErrorMessage(asPlainText(describeError(error)));
      }
    }),
  );
}
