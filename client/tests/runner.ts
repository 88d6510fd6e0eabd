import { setImmediate } from 'node:timers/promises';
import type * as vscode from 'vscode';
import { SecretMask } from '../../core/features/output/secret-mask';
import type { RunEvent } from '../../core/runtime/log/events';
import { messageOf } from '../../core/runtime/interruption';
import { countsAsCoverage } from '../../core/scenarios/result';
import { runScenario, type Mode } from '../../core/scenarios/run-scenario';
import type { Recording } from '../../core/testfiles/recording';
import type { Graphs } from '../graph';
import type { Models } from '../models';
import type { ChatLinks } from './chat-links';
import { showCoverage } from './coverage';
import { reportError, reportResult, reportWait, type Outlet } from './report';
import {
  loadAgent,
  loadRecordings,
  storeRecording,
  type AgentDocument,
  type TestDocument,
} from './test-document';
import type { ScenarioItem } from './tree';

export interface RunServices {
  readonly models: Models;
  readonly graphs: Graphs;
  readonly links: ChatLinks;
}

/** The scenarios of one file that were asked for. */
export interface Selection {
  readonly document: TestDocument;
  readonly fileItem: vscode.TestItem;
  readonly scenarios: readonly ScenarioItem[];
}

interface Job extends ScenarioItem {
  readonly document: TestDocument;
  readonly subject: Subject;
  readonly recording: Recording | undefined;
}

/** An agent under test, and the conversations that count towards its coverage. */
interface Subject extends AgentDocument {
  readonly logs: (readonly RunEvent[])[];
}

/** Few enough for an endpoint's rate limit. */
const CONCURRENCY = 4;

/** One run of some scenarios, on the files as they were when it began. */
export class Runner {
  readonly #subjects = new Map<string, Subject>();
  readonly #outlet: Outlet;

  constructor(
    private readonly run: vscode.TestRun,
    private readonly mode: Mode,
    private readonly services: RunServices,
    private readonly signal: AbortSignal,
  ) {
    this.#outlet = { run, secrets: new SecretMask() };
  }

  async runAll(selections: readonly Selection[]): Promise<void> {
    const jobs: Job[][] = [];
    for (const selection of selections) {
      jobs.push(await this.#prepare(selection));
    }
    const queue = jobs.flat().values();
    const work = async (): Promise<void> => {
      for (const job of queue) {
        await this.#runOne(job);
      }
    };
    await Promise.all(Array.from({ length: this.mode === 'replay' ? 1 : CONCURRENCY }, work));
  }

  showCoverage(): void {
    for (const subject of this.#subjects.values()) {
      showCoverage(this.run, this.services.graphs, subject, subject.logs);
    }
  }

  async #prepare({ document, fileItem, scenarios }: Selection): Promise<Job[]> {
    const { file, agentUri, locate } = document;
    this.#outlet.secrets.learn(file.tree.text);
    const refuse = (reason: string, location?: vscode.Location): Job[] => {
      const items = scenarios.length > 0 ? scenarios.map(({ item }) => item) : [fileItem];
      items.forEach((item) => reportError(this.#outlet, item, reason, location));
      return [];
    };
    const [problem] = file.problems;
    if (problem || !file.agent || !agentUri) {
      return refuse(
        problem?.message ?? 'The file names no agent.',
        problem && locate(problem.span),
      );
    }
    const loaded = this.#subjects.get(agentUri.toString()) ?? (await loadAgent(agentUri));
    if ('reason' in loaded) {
      return refuse(loaded.reason, locate(file.agent.span));
    }
    this.#outlet.secrets.learn(loaded.text);
    const subject = { logs: [], ...loaded };
    this.#subjects.set(agentUri.toString(), subject);
    const recordings = this.mode === 'live' ? undefined : await loadRecordings(document.uri);
    if (recordings && 'reason' in recordings) {
      return refuse(recordings.reason);
    }
    return scenarios.map(({ item, scenario }) => {
      this.run.enqueued(item);
      const recording = scenario.name && recordings?.get(scenario.name.value);
      return { item, scenario, document, subject, recording };
    });
  }

  async #runOne({ item, scenario, document, subject, recording }: Job): Promise<void> {
    const { run, mode, signal, services } = this;
    // A replay never waits for anything, so a cancellation would not get through.
    await setImmediate();
    if (this.#isCancelled()) {
      run.skipped(item);
      return;
    }
    run.started(item);
    const { agent } = subject;
    const model = mode === 'replay' ? undefined : services.models.portFor(agent);
    const startedAt = Date.now();
    const onWait = (reason: string): void => reportWait(this.#outlet, item, reason);
    const result = await runScenario(scenario, { agent, mode, model, recording, signal, onWait });
    if (this.#isCancelled() && result.status === 'error') {
      run.skipped(item);
      return;
    }
    const durationMs = Date.now() - startedAt;
    const linkTo = services.links.keep(item, subject.uri, result.events);
    if (countsAsCoverage(result)) {
      subject.logs.push(result.events);
    }
    try {
      if (result.recording) {
        const names = document.file.scenarios.flatMap(({ name }) => name?.value ?? []);
        await storeRecording(document.uri, result.recording, names);
      }
    } catch (error) {
      reportError(this.#outlet, item, `The recording was not saved. ${messageOf(error)}`);
      return;
    }
    reportResult(this.#outlet, { item, result, durationMs, locate: document.locate, linkTo });
  }

  #isCancelled(): boolean {
    return this.signal.aborted;
  }
}
