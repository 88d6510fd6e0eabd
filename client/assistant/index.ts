import * as vscode from 'vscode';
import { displayName, version } from '../../package.json';

/** As in the manifest's `mcpServerDefinitionProviders`. */
const PROVIDER_ID = 'agentJson.mcp';

/** What VS Code 1.101 added. Our types are those of the oldest version that we run on. */
interface McpApi {
  readonly McpStdioServerDefinition?: new (
    label: string,
    command: string,
    args: string[],
    env: Record<string, string>,
    version: string,
  ) => object;
  readonly lm: {
    readonly registerMcpServerDefinitionProvider?: (
      id: string,
      provider: Provider,
    ) => vscode.Disposable;
  };
}

interface Provider {
  readonly onDidChangeMcpServerDefinitions: vscode.Event<void>;
  readonly provideMcpServerDefinitions: () => object[];
}

/** Offers the editor's assistant one server for each folder. The editor starts it when it is wanted. */
export function register(context: vscode.ExtensionContext): void {
  const { lm, McpStdioServerDefinition: Definition } = vscode as McpApi;
  if (!Definition || !lm.registerMcpServerDefinitionProvider) {
    return;
  }
  const script = context.asAbsolutePath('dist/mcp.js');
  const provideMcpServerDefinitions = (): object[] => {
    const folders = servedFolders();
    return folders.map(({ name, uri }) => {
      const label = folders.length > 1 ? `${displayName} (${name})` : displayName;
      // On the desktop the editor's own program stands in for Node.
      const env = { ELECTRON_RUN_AS_NODE: '1' };
      return new Definition(label, process.execPath, [script, uri.fsPath], env, version);
    });
  };
  const changed = new vscode.EventEmitter<void>();
  context.subscriptions.push(
    changed,
    vscode.workspace.onDidGrantWorkspaceTrust(() => changed.fire()),
    vscode.workspace.onDidChangeWorkspaceFolders(() => changed.fire()),
    lm.registerMcpServerDefinitionProvider(PROVIDER_ID, {
      onDidChangeMcpServerDefinitions: changed.event,
      provideMcpServerDefinitions,
    }),
  );
}

/** The server writes to the disk and runs git, which a folder's own settings can steer. */
function servedFolders(): vscode.WorkspaceFolder[] {
  const { isTrusted, workspaceFolders = [] } = vscode.workspace;
  return isTrusted ? workspaceFolders.filter(({ uri }) => uri.scheme === 'file') : [];
}
