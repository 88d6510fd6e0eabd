import * as vscode from 'vscode';
import { titleFor } from '../../core/api/platform/file-names';
import { pullAgents, summaryOf, warningsOf, type Pull } from '../../core/api/platform/pull';
import { describePulled, readRemote } from '../../core/api/platform/read-remote';
import { AGENT_FILE_SUFFIX } from '../../core/dialects/detect';
import type { ListedAgent } from '../../core/remote/platforms/platform';
import { formatCount } from '../../core/syntax/wording';
import { editorFiles } from '../editor-files';
import { asPlainText } from '../foreign-text';
import { fileNameOf } from '../workspace-files';
import type { Account, Accounts } from './accounts';
import { pickAgentToPull } from './agent-picker';
import { answerTo } from '../ask';
import { agentsOf } from './counterpart';
import { withPlatform } from './session';

const TITLE = 'Pull Agent';
const MAX_LINES_IN_DIALOG = 10;

export async function pull(accounts: Accounts): Promise<void> {
  const account = await accounts.choose(TITLE);
  const agents = await agentsOf(account);
  const picked = await pickAgentToPull(account, agents);
  await (picked ? pullOne(account, picked) : pullAll(account, agents));
}

async function pullOne(account: Account, listed: ListedAgent): Promise<void> {
  const title = `Pulling from ${account.vendor.label}`;
  const agent = await withPlatform(account, title, (platform) => readRemote(platform, listed));
  const folder = workspaceFolder();
  // The dialog asks before a file is replaced.
  const file = await answerTo(
    vscode.window.showSaveDialog({
      title: TITLE,
      saveLabel: 'Pull',
      defaultUri: folder && vscode.Uri.joinPath(folder, titleFor(agent.name) + AGENT_FILE_SUFFIX),
      filters: { JSON: ['json'] },
    }),
  );
  await editorFiles.write(file.toString(), agent.text);
  await vscode.window.showTextDocument(file, { preview: false });
  void vscode.window.showInformationMessage(asPlainText(`Pulled ${describePulled(agent)}.`));
  warningsOf(agent, file.path).forEach((warning) => void vscode.window.showWarningMessage(warning));
}

async function pullAll(account: Account, agents: readonly ListedAgent[]): Promise<void> {
  const [folder] = await answerTo(
    vscode.window.showOpenDialog({
      title: 'Pull All Agents',
      openLabel: 'Pull',
      defaultUri: workspaceFolder(),
      canSelectFiles: false,
      canSelectFolders: true,
    }),
  );
  const batch = { agents, folder: String(folder) };
  const title = `Pulling agents from ${account.vendor.label}`;
  const first = await withPlatform(account, title, (platform, onProgress) =>
    pullAgents(editorFiles, platform, batch, { onProgress }),
  );
  const pulls = await replaceIfAllowed(first);
  const remarks = pulls.flatMap(remarksOn);
  if (remarks.length === 0) {
    void vscode.window.showInformationMessage(summaryOf(pulls));
  } else {
    await vscode.window.showWarningMessage(summaryOf(pulls), dialogWith(remarks));
  }
}

async function replaceIfAllowed(pulls: readonly Pull[]): Promise<readonly Pull[]> {
  const kept = pulls.flatMap((each) => (each.outcome === 'kept' ? [each] : []));
  const question = "These files differ from the platform's versions. Do you want to replace them?";
  const options = dialogWith(kept.map(({ path }) => nameOf(path)));
  if (
    kept.length === 0 ||
    !(await vscode.window.showWarningMessage(question, options, 'Replace'))
  ) {
    return pulls;
  }
  for (const { path, agent } of kept) {
    await editorFiles.write(path, agent.text);
  }
  return pulls.map((each) => (each.outcome === 'kept' ? { ...each, outcome: 'written' } : each));
}

function remarksOn(pull: Pull): string[] {
  if ('reason' in pull) {
    return [`${pull.agent.id}: ${pull.reason}`];
  }
  const warnings = pull.outcome === 'written' ? warningsOf(pull.agent) : [];
  return warnings.map((warning) => `${nameOf(pull.path)}: ${warning}`);
}

function dialogWith(lines: readonly string[]): vscode.MessageOptions {
  const more = lines.length - MAX_LINES_IN_DIALOG;
  const rest = more > 0 ? [`And ${formatCount(more)} more.`] : [];
  return { modal: true, detail: [...lines.slice(0, MAX_LINES_IN_DIALOG), ...rest].join('\n') };
}

function nameOf(path: string): string {
  return fileNameOf(vscode.Uri.parse(path));
}

function workspaceFolder(): vscode.Uri | undefined {
  return vscode.workspace.workspaceFolders?.[0]?.uri;
}
