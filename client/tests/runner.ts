import { setImmediate } from 'node:timers/promises';
import * as vscode from 'vscode';
import type { AgentCoverage } from '../../core/api/tests/coverage';
import {
  DEFAULT_CONCURRENCY,
  needsModel,
  runSuites,
  type FinishedRun,
} from '../../core/api/tests/run-suites';
import { loadSuite, type Fault, type Suite } from '../../core/api/tests/suite';
import { SecretMask } from '../../core/features/output/secret-mask';
import type { Mode } from '../../core/scenarios/run-scenario';
import { recordingNameFor } from '../../core/testfiles/file-names';
import type { Scenario } from '../../core/testfiles/test-file';
import { editorFiles } from '../editor-files';
import type { Graphs } from '../graph';
import type { Models } from '../models';
import type { ChatLinks } from './chat-links';
import { locationOf } from './locations';
import {
  describeError,
  reportError,
  reportGuarantee,
  reportResult,
  reportWait,
  type Outlet,
} from './report';
import type { TestDocument } from './test-document';
import type { FileItems } from './tree';

const STRICT_SETTING = 'agentJson.strictTests';

export interface RunServices {
  readonly models: Models;
  readonly graphs: Graphs;
  readonly links: ChatLinks;
}

/** What was asked for of one file. */
export interface Selection extends FileItems {
  readonly document: TestDocument;
  readonly fileItem: vscode.TestItem;
}

export async function asksModel(selections: readonly Selection[]): Promise<boolean> {
  const loaded = await Promise.all(selections.map((selection) => suiteOf(selection, 'live')));
  return needsModel(loaded.filter((each) => 'agent' in each));
}

/** Shows one run of some scenarios in the Testing view. */
export class Runner {
  readonly #items = new Map<Scenario, { item: vscode.TestItem; document: TestDocument }>();
  readonly #outlet: Outlet;

  constructor(
    private readonly run: vscode.TestRun,
    private readonly mode: Mode,
    private readonly services: RunServices,
    private readonly signal: AbortSignal,
  ) {
    this.#outlet = { run, secrets: new SecretMask() };
  }

  async runAll(selections: readonly Selection[]): Promise<readonly AgentCoverage[]> {
    const { mode, signal, services } = this;
    const suites = await Promise.all(selections.map((selection) => this.#load(selection)));
    const { coverage, guarantees, faults } = await runSuites(editorFiles, suites.flat(), {
      mode,
      signal,
      isStrict: vscode.workspace.getConfiguration().get(STRICT_SETTING) === true,
      modelFor: (agent) => services.models.portFor(agent),
      concurrency: mode === 'replay' ? 1 : DEFAULT_CONCURRENCY,
      storesAtOnce: true,
      beforeRun: (scenario) => this.#start(scenario),
      onWait: (scenario, reason) => this.#showWait(scenario, reason),
      afterRun: (finished) => this.#finish(finished),
    });
    for (const { item, written } of selections.flatMap((selection) => selection.guarantees)) {
      const result = guarantees.find((each) => each.written === written);
      if (result) {
        reportGuarantee(this.#outlet, item, result);
      }
    }
    for (const { path, message } of faults) {
      const selection = selections.find(
        ({ document }) => recordingNameFor(document.uri.toString()) === path,
      );
      if (selection) {
        reportError(this.#outlet, selection.fileItem, message);
      }
    }
    return coverage;
  }

  async #load(selection: Selection): Promise<Suite | []> {
    const { document, fileItem, scenarios, guarantees } = selection;
    const { uri, file } = document;
    this.#outlet.secrets.learn(file.tree.text);
    const suite = await suiteOf(selection, this.mode);
    if ('message' in suite) {
      const chosen = [...guarantees, ...scenarios].map(({ item }) => item);
      const items = chosen.length > 0 ? chosen : [fileItem];
      const message = suite.cause ? describeError(suite.cause) : suite.message;
      const location = suite.region && locationOf(uri, suite.region);
      items.forEach((item) => reportError(this.#outlet, item, message, location));
      return [];
    }
    this.#outlet.secrets.learn(suite.agentText);
    this.#outlet.secrets.learn(suite.agentMocks.text);
    for (const { item, scenario } of scenarios) {
      this.#items.set(scenario, { item, document });
      this.run.enqueued(item);
    }
    return suite;
  }

  async #start(scenario: Scenario): Promise<void> {
    await setImmediate();
    const item = this.#items.get(scenario)?.item;
    if (item && !this.signal.aborted) {
      this.run.started(item);
    }
  }

  #showWait(scenario: Scenario, reason: string): void {
    const item = this.#items.get(scenario)?.item;
    if (item) {
      reportWait(this.#outlet, item, reason);
    }
  }

  #finish({ suite: { agent }, scenario, result, whyNotStored }: FinishedRun): void {
    const { item, document } = this.#items.get(scenario) ?? {};
    if (!item || !document?.agentUri) {
      return;
    }
    if (this.signal.aborted && result.status === 'error') {
      this.run.skipped(item);
      return;
    }
    const linkTo = this.services.links.keep(item, document.agentUri, result.events);
    if (whyNotStored === undefined) {
      reportResult(this.#outlet, { item, agent, result, locate: document.locate, linkTo });
    } else {
      reportError(this.#outlet, item, `The recording was not saved. ${whyNotStored}`);
    }
  }
}

function suiteOf(
  { document: { uri, file }, scenarios, guarantees }: Selection,
  mode: Mode,
): Promise<Suite | Fault> {
  const chosen = {
    scenarios: scenarios.map(({ scenario }) => scenario),
    guarantees: guarantees.map(({ written }) => written),
  };
  return loadSuite(editorFiles, { path: uri.toString(), file, ...chosen }, mode);
}
