import * as vscode from 'vscode';
import type { Mode } from '../../core/scenarios/run-scenario';
import { isSameFile } from '../workspace-files';
import { loadDetails, showCoverage } from './coverage';
import type { Discovery } from './discovery';
import { asksModel, Runner, type RunServices, type Selection } from './runner';
import type { TestDocument } from './test-document';
import { showFile } from './tree';

const { Run, Coverage } = vscode.TestRunProfileKind;

/** Replay is the default of each kind, so that a plain click sends nothing anywhere. */
const PROFILES = [
  { label: 'Replay', mode: 'replay', kind: Run },
  { label: 'Live', mode: 'live', kind: Run },
  { label: 'Record', mode: 'record', kind: Run },
  { label: 'Replay with Coverage', mode: 'replay', kind: Coverage },
  { label: 'Live with Coverage', mode: 'live', kind: Coverage },
] as const;

/** Our part of the Testing view. */
export class Explorer implements vscode.Disposable {
  readonly #controller = vscode.tests.createTestController('agentJson', 'Agent JSON');
  readonly #runProfiles = new Map<Mode, vscode.TestRunProfile>();
  readonly #documents = new Map<string, TestDocument>();
  readonly #listener = vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
    if (contentChanges.length > 0) {
      this.#outdateTestsOf(document.uri);
    }
  });

  constructor(
    private readonly discovery: Discovery,
    private readonly services: RunServices,
  ) {
    this.#controller.refreshHandler = () => discovery.scan();
    for (const { label, mode, kind } of PROFILES) {
      const profile = this.#controller.createRunProfile(
        label,
        kind,
        (request, token) => this.#run(mode, request, token),
        mode === 'replay',
      );
      if (kind === Coverage) {
        profile.loadDetailedCoverage = loadDetails;
      } else {
        this.#runProfiles.set(mode, profile);
      }
    }
  }

  show(uri: vscode.Uri, document: TestDocument | undefined): void {
    const id = uri.toString();
    if (document) {
      this.#documents.set(id, document);
      showFile(this.#controller, document);
    } else {
      this.#documents.delete(id);
      this.#controller.items.delete(id);
    }
  }

  runItems(mode: Mode, items: readonly vscode.TestItem[]): Promise<void> {
    return this.#run(mode, new vscode.TestRunRequest(items, [], this.#runProfiles.get(mode)));
  }

  replayScenario(document: TestDocument, name: string): Promise<void> {
    const found = showFile(this.#controller, document).scenarios.find(
      ({ scenario }) => scenario.name?.value === name,
    );
    return found ? this.runItems('replay', [found.item]) : Promise.resolve();
  }

  dispose(): void {
    this.#listener.dispose();
    this.#controller.dispose();
  }

  async #run(
    mode: Mode,
    request: vscode.TestRunRequest,
    token?: vscode.CancellationToken,
  ): Promise<void> {
    const selections = await this.#select(request);
    const lacksModel = mode !== 'replay' && this.services.models.current.kind === 'walk';
    if (lacksModel && (await asksModel(selections))) {
      void this.#askForModel(mode);
      return;
    }
    const run = this.#controller.createTestRun(request, request.profile?.label);
    const abort = new AbortController();
    const listeners = [token, run.token].map((each) =>
      each?.onCancellationRequested(() => abort.abort()),
    );
    try {
      const runner = new Runner(run, mode, this.services, abort.signal);
      const coverage = await runner.runAll(selections);
      if (request.profile?.kind === Coverage && !abort.signal.aborted) {
        coverage.forEach((each) => showCoverage(run, this.services.graphs, each));
      }
    } finally {
      listeners.forEach((listener) => void listener?.dispose());
      run.end();
    }
  }

  /** Each file is read again, since the tree lags a moment behind the typing. */
  async #select({ include, exclude = [] }: vscode.TestRunRequest): Promise<Selection[]> {
    const wanted = include ?? [...this.#controller.items].map(([, item]) => item);
    const included = new Set(wanted.map(({ id }) => id));
    const excluded = new Set(exclude.map(({ id }) => id));
    const selections: Selection[] = [];
    for (const fileItem of new Set(wanted.map((item) => item.parent ?? item))) {
      const document = fileItem.uri && (await this.discovery.read(fileItem.uri));
      if (document && !excluded.has(fileItem.id)) {
        const isWanted = ({ item }: { item: vscode.TestItem }): boolean =>
          !excluded.has(item.id) && (included.has(fileItem.id) || included.has(item.id));
        const { scenarios, guarantees } = showFile(this.#controller, document);
        selections.push({
          document,
          fileItem,
          scenarios: scenarios.filter(isWanted),
          guarantees: guarantees.filter(isWanted),
        });
      }
    }
    return selections;
  }

  async #askForModel(mode: Mode): Promise<void> {
    const what = mode === 'record' ? 'Recording' : 'A live run';
    const choice = await vscode.window.showWarningMessage(
      `${what} needs a model, and Walk is selected. Select a model and run again, or walk the call in the chat and choose Save as Test.`,
      'Select Model',
    );
    if (choice) {
      await this.services.models.pick();
    }
  }

  /** Dims the results that were for another text. */
  #outdateTestsOf(changed: vscode.Uri): void {
    for (const [id, { uri, agentUri }] of this.#documents) {
      const item = this.#controller.items.get(id);
      if (item && (isSameFile(changed, uri) || isSameFile(changed, agentUri))) {
        this.#controller.invalidateTestResults(item);
      }
    }
  }
}
