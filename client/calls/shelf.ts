import * as vscode from 'vscode';
import { isTestFileName } from '../../core/testfiles/file-names';
import { askToPick } from '../ask';
import { onDidMoveFiles } from '../file-moves';
import { withoutIcons } from '../foreign-text';
import type { Graphs } from '../graph';
import { folderOf, isSameFile } from '../workspace-files';
import { LoadedCalls } from './loaded-calls';
import { trafficOf } from './traffic';

const STORAGE_KEY = 'agentJson.calls';

/** What outlives a reload of the window: where the logs are, and nothing that they say. */
interface Stored {
  readonly version: 1;
  readonly agents: readonly { readonly agent: string; readonly logs: readonly string[] }[];
}

/** The agents whose calls are loaded, each kept in step with its files and with its graph. */
export class Shelf implements vscode.Disposable {
  readonly #changed = new vscode.EventEmitter<void>();
  readonly #subscriptions = this.#follow();
  #all: readonly LoadedCalls[] = [];
  /** The files whose graphs were last told of calls. */
  #mapped: readonly vscode.Uri[] = [];

  readonly onDidChange = this.#changed.event;

  constructor(
    private readonly storage: vscode.Memento,
    private readonly graphs: Graphs,
  ) {}

  get all(): readonly LoadedCalls[] {
    return this.#all;
  }

  find(agent: vscode.Uri): LoadedCalls | undefined {
    return this.#all.find(({ source }) => source.is(agent));
  }

  /** The only agent's calls, or those of the one in view. Failing that, it asks. */
  async choose(inView: vscode.Uri | undefined): Promise<LoadedCalls | undefined> {
    const obvious = this.#all.length > 1 ? inView && this.find(inView) : this.#all[0];
    if (obvious ?? this.#all.length === 0) {
      return obvious;
    }
    const items = this.#all.map((calls) => ({
      label: withoutIcons(vscode.workspace.asRelativePath(calls.source.uri)),
      calls,
    }));
    return (await askToPick(items, { title: 'The Calls of Which Agent?' }))?.calls;
  }

  /** Nothing is read yet. */
  add(agent: vscode.Uri, logs: readonly vscode.Uri[]): LoadedCalls {
    const earlier = this.find(agent);
    earlier?.dispose();
    const calls = new LoadedCalls(agent, logs, () => this.#announce());
    this.#all = [...this.#all.filter((each) => each !== earlier), calls];
    this.#announce();
    return calls;
  }

  remove(calls: LoadedCalls): void {
    calls.dispose();
    this.#all = this.#all.filter((each) => each !== calls);
    this.#announce();
  }

  async restore(): Promise<void> {
    const stored = this.storage.get<Stored>(STORAGE_KEY);
    const parse = (uri: string) => vscode.Uri.parse(uri);
    const agents = stored?.version === 1 ? stored.agents : [];
    const restored = agents.map(({ agent, logs }) => this.add(parse(agent), logs.map(parse)));
    await Promise.all(restored.map((calls) => calls.readQuietly()));
  }

  dispose(): void {
    vscode.Disposable.from(this.#subscriptions, this.#changed, ...this.#all).dispose();
  }

  #follow(): vscode.Disposable {
    const { workspace } = vscode;
    const check = ({ uri }: vscode.TextDocument): void => this.find(uri)?.checkSoon();
    const checkAll = (): void => this.#all.forEach((calls) => calls.checkSoon());
    return vscode.Disposable.from(
      workspace.onDidChangeTextDocument((event) =>
        this.find(event.document.uri)?.followEdits(event),
      ),
      workspace.onDidOpenTextDocument(check),
      workspace.onDidCloseTextDocument(check),
      workspace.onDidDeleteFiles(checkAll),
      workspace.onDidCreateFiles(checkAll),
      workspace.onDidSaveTextDocument((document) => {
        check(document);
        this.#followTests(document.uri);
      }),
      onDidMoveFiles((event) => this.#all.forEach((calls) => void calls.followRename(event))),
    );
  }

  /** Calls are held against the guarantees in the test files beside their agent. */
  #followTests(saved: vscode.Uri): void {
    const folder = isTestFileName(saved.path) ? folderOf(saved) : undefined;
    this.#all
      .filter(({ source }) => folder && isSameFile(folder, folderOf(source.uri)))
      .forEach((calls) => void calls.readQuietly());
  }

  #announce(): void {
    const agents = this.#all.map(({ source, logs }) => ({
      agent: source.uri.toString(),
      logs: logs.map(String),
    }));
    void this.storage.update(STORAGE_KEY, { version: 1, agents } satisfies Stored);

    const left = this.#mapped.filter((uri) => !this.find(uri));
    this.#mapped = this.#all.map(({ source }) => source.uri);
    for (const uri of [...left, ...this.#mapped]) {
      const result = this.find(uri)?.reading?.result;
      this.graphs.setTraffic(uri, result && trafficOf(result));
    }
    this.#changed.fire();
  }
}
