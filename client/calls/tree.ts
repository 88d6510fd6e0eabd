import * as vscode from 'vscode';
import { idNumberer } from '../../core/features/graph/agent-graph';
import type { StageId } from '../../core/model/agent';
import { counted } from '../../core/syntax/wording';
import { relativePathOf } from '../workspace-files';
import { VIEW_ID, type LoadedCalls } from './loaded-calls';
import { outlineOf, STAGES_KEY } from './outline';
import type { Row } from './row';
import type { Shelf } from './shelf';

export const REVEAL_COMMAND = 'agentJson.calls.reveal';
export const OPEN_IN_CHAT_COMMAND = 'agentJson.calls.openInChat';

/** A row in its place. The view's commands are given one. */
export interface Branch {
  readonly id: string;
  readonly row: Row;
  readonly calls: LoadedCalls;
  readonly parent?: Branch;
}

/** For the `when` clauses in package.json. */
const CONTEXT_KEYS = { isAskedFor: 'agentJson.callsAskedFor', agents: 'agentJson.agentsWithCalls' };

const ICON_COLOURS: Partial<Record<string, string>> = {
  error: 'problemsErrorIcon.foreground',
  warning: 'problemsWarningIcon.foreground',
  info: 'problemsInfoIcon.foreground',
  pass: 'testing.iconPassed',
};

/** The Calls view: a row for each agent, with its report beneath. */
export class CallsTree implements vscode.TreeDataProvider<Branch>, vscode.Disposable {
  readonly onDidChangeTreeData: vscode.Event<void>;
  readonly #view: vscode.TreeView<Branch>;
  readonly #subscription: vscode.Disposable;

  constructor(private readonly shelf: Shelf) {
    this.onDidChangeTreeData = shelf.onDidChange;
    this.#view = vscode.window.createTreeView(VIEW_ID, {
      treeDataProvider: this,
      showCollapseAll: true,
    });
    this.#subscription = shelf.onDidChange(() => {
      void setContext(CONTEXT_KEYS.agents, shelf.all.length);
      // It stays when its last calls are closed: in its place the panel would start a terminal.
      void setContext(CONTEXT_KEYS.isAskedFor, true);
    });
  }

  /** Brings the view forward, at an agent or one of its stages if they are given. */
  async open(calls?: LoadedCalls, stage?: StageId): Promise<void> {
    await setContext(CONTEXT_KEYS.isAskedFor, true);
    const root = calls && rootOf(calls);
    const stages = root && childrenOf(root).find(({ row }) => row.key === STAGES_KEY);
    const found = stages && childrenOf(stages).find(({ row }) => row.key === stage);
    const target = found ?? root;
    await (target
      ? this.#view.reveal(target, { expand: found ? 2 : 1, focus: true })
      : vscode.commands.executeCommand(`${VIEW_ID}.focus`));
  }

  getChildren(parent?: Branch): Branch[] {
    return parent ? childrenOf(parent) : this.shelf.all.map(rootOf);
  }

  getParent({ parent }: Branch): Branch | undefined {
    return parent;
  }

  getTreeItem(branch: Branch): vscode.TreeItem {
    const { label, description, tooltip, icon, isOpen, children, subject } = branch.row;
    const { None, Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
    const folded = isOpen ? Expanded : Collapsed;
    const item = new vscode.TreeItem(label, children ? folded : None);
    const command = subject?.kind === 'call' ? OPEN_IN_CHAT_COMMAND : REVEAL_COMMAND;
    item.id = branch.id;
    item.description = description;
    item.tooltip = tooltip ?? [label, description].filter(Boolean).join('\n');
    item.iconPath = icon === undefined ? undefined : iconNamed(icon);
    item.contextValue = subject?.kind;
    item.command = subject && { title: 'Open', command, arguments: [branch] };
    return item;
  }

  dispose(): void {
    vscode.Disposable.from(this.#subscription, this.#view).dispose();
  }
}

function rootOf(calls: LoadedCalls): Branch {
  const { source, logs, reading } = calls;
  const places = logs.map((log) => vscode.workspace.asRelativePath(log));
  const from = places.length > 2 ? counted(places.length, 'file') : places.join(' and ');
  const count = reading ? counted(reading.result.report.calls.length, 'call') : 'calls';
  const row: Row = {
    key: source.uri.toString(),
    label: source.fileName,
    description: `${count} from ${from}`,
    tooltip: [vscode.workspace.asRelativePath(source.uri), 'Calls from:', ...places].join('\n'),
    icon: 'json',
    isOpen: true,
    subject: { kind: 'agent' },
    children: () => [
      ...statusOf(calls),
      ...(reading ? outlineOf(reading.result, relativePathOf) : []),
    ],
  };
  return { id: row.key, row, calls };
}

function statusOf({ reading, trouble, isBusy }: LoadedCalls): Row[] {
  const key = 'status';
  if (trouble !== undefined) {
    const description = reading && 'What follows is from the last reading.';
    return [{ key, label: trouble, description, icon: 'error' }];
  }
  if (reading) {
    return [];
  }
  return isBusy
    ? [{ key, label: 'Reading…', icon: 'loading~spin' }]
    : [{ key, label: 'The calls are not read. Refresh to read them.', icon: 'info' }];
}

function childrenOf(parent: Branch): Branch[] {
  const unique = idNumberer();
  return (parent.row.children?.() ?? []).map((row) => ({
    id: `${parent.id}/${unique(JSON.stringify(row.key))}`,
    row,
    calls: parent.calls,
    parent,
  }));
}

function iconNamed(name: string): vscode.ThemeIcon {
  const colour = ICON_COLOURS[name];
  return new vscode.ThemeIcon(name, colour ? new vscode.ThemeColor(colour) : undefined);
}

function setContext(key: string, value: unknown): Thenable<unknown> {
  return vscode.commands.executeCommand('setContext', key, value);
}
