import * as vscode from 'vscode';
import { quote } from '../../core/syntax/wording';
import { askToTick, askToType } from '../ask';
import { asPlainText } from '../foreign-text';
import type { LiveCalls } from '../../core/chat/tool-results';

const ALLOWED_HOSTS = 'chat.allowedHosts.v1';
const SIGNING_KEY = 'chat.signingKey';
/** For a `when` clause in package.json. */
const HAS_HOSTS_CONTEXT = 'agentJson.hasAllowedHosts';

/** Which hosts the person lets tools call from this workspace, and the key that signs the calls. */
export class LiveCallSettings implements LiveCalls {
  constructor(private readonly context: vscode.ExtensionContext) {
    this.#updateMenus();
  }

  get ban(): string | undefined {
    return vscode.workspace.isTrusted ? undefined : 'Real calls need a trusted workspace.';
  }

  isAllowed(host: string): boolean {
    return this.#hosts.includes(host);
  }

  async askConsent(host: string, toolName: string): Promise<boolean> {
    const once = 'Call Once';
    const always = 'Allow in This Workspace';
    const detail = `The tool ${asPlainText(quote(toolName))} will send its arguments, and possibly the whole conversation, to this host. Whatever it does there is real.`;
    const choice = await vscode.window.showWarningMessage(
      asPlainText(`Call ${host} for real?`),
      { modal: true, detail },
      once,
      always,
    );
    if (choice === always) {
      await this.#setHosts([...this.#hosts, host]);
    }
    return choice !== undefined;
  }

  async signingKey(): Promise<string | undefined> {
    return this.context.secrets.get(SIGNING_KEY);
  }

  async editSigningKey(): Promise<void> {
    const key = await askToType({
      title: 'Signing Key for Tool Calls',
      prompt: 'The key that your server checks signatures with. Leave it empty to stop signing.',
      password: true,
    });
    if (key === undefined) {
      return;
    }
    const { secrets } = this.context;
    await (key.trim() ? secrets.store(SIGNING_KEY, key.trim()) : secrets.delete(SIGNING_KEY));
  }

  async revokeHosts(): Promise<void> {
    if (this.#hosts.length === 0) {
      void vscode.window.showInformationMessage('No host is allowed in this workspace.');
      return;
    }
    const items = this.#hosts.map((label) => ({ label }));
    const revoked = await askToTick(items, {
      title: 'Revoke Allowed Hosts',
      placeHolder: 'Pick the hosts that tools may no longer call without asking',
    });
    const kept = this.#hosts.filter((host) => !revoked?.some(({ label }) => label === host));
    await this.#setHosts(kept);
  }

  get #hosts(): readonly string[] {
    return this.context.workspaceState.get<string[]>(ALLOWED_HOSTS, []);
  }

  async #setHosts(hosts: readonly string[]): Promise<void> {
    await this.context.workspaceState.update(ALLOWED_HOSTS, hosts);
    this.#updateMenus();
  }

  #updateMenus(): void {
    void vscode.commands.executeCommand('setContext', HAS_HOSTS_CONTEXT, this.#hosts.length > 0);
  }
}
