import * as vscode from 'vscode';
import type { ToolMock } from '../../core/runtime/tools/mocks';
import { mockFileNameFor } from '../../core/testfiles/file-names';
import type { AgentSource } from '../agent-source';
import { readText, writeText } from '../workspace-files';
import { parseMocks, withMock } from '../../core/runtime/tools/mock-text';
import type { MockStore } from '../../core/chat/tool-results';

/** The mocks of one agent, in a file beside it that `--mocks` can read. */
export class MockFile implements MockStore {
  constructor(private readonly source: AgentSource) {}

  get fileName(): string | undefined {
    const { uri, fileName } = this.source;
    const canWrite = vscode.workspace.fs.isWritableFileSystem(uri.scheme);
    return canWrite ? mockFileNameFor(fileName) : undefined;
  }

  async read(): Promise<readonly ToolMock[]> {
    return this.#parse(await this.#text());
  }

  async add(mock: ToolMock): Promise<void> {
    const before = await this.#text();
    this.#parse(before);
    await writeText(this.#uri, withMock(before, mock));
  }

  open(): Thenable<vscode.TextDocument> {
    return vscode.workspace.openTextDocument(this.#uri);
  }

  get #uri(): vscode.Uri {
    return vscode.Uri.joinPath(this.source.uri, '..', mockFileNameFor(this.source.fileName));
  }

  #parse(text: string): ToolMock[] {
    const mocks = parseMocks(text);
    if ('reason' in mocks) {
      throw new Error(`${mockFileNameFor(this.source.fileName)} cannot be used. ${mocks.reason}`);
    }
    return mocks;
  }

  async #text(): Promise<string> {
    if (this.fileName === undefined) {
      return '';
    }
    return (await readText(this.#uri)) ?? '';
  }
}
