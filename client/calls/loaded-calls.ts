import * as vscode from 'vscode';
import type { ReadOptions } from '../../core/api/calls/read-calls';
import { reportCalls } from '../../core/api/calls/report-calls';
import type { Files } from '../../core/api/files';
import { graphBasisOf } from '../../core/symbols/bases';
import type { TextEdit } from '../../core/syntax/text-edit';
import { AgentSource, cannotOpen } from '../agent-source';
import { editorFiles } from '../editor-files';
import { afterRename } from '../file-moves';
import { withCancel } from '../progress';
import { describeError } from '../tests/report';
import { isMissing } from '../workspace-files';
import { readingOptions } from './reading-progress';
import { Reading } from './reading';

export const VIEW_ID = 'agentJson.calls';

/** How long a pause in typing a new reading waits for. */
const PAUSE_MS = 600;

interface Attempt {
  readonly controller: AbortController;
  /** Those that were made since the agent's text was taken. */
  readonly edits: TextEdit[];
}

/** One agent's logs, and what they say of its present text. It holds none of the callers' words. */
export class LoadedCalls {
  readonly source: AgentSource;
  #logs: readonly vscode.Uri[];
  #reading: Reading | undefined;
  #trouble: string | undefined;
  #attempt: Attempt | undefined;
  #timer: NodeJS.Timeout | undefined;

  constructor(
    agent: vscode.Uri,
    logs: readonly vscode.Uri[],
    private readonly onChange: () => void,
  ) {
    this.source = new AgentSource(agent);
    this.#logs = logs;
  }

  get logs(): readonly vscode.Uri[] {
    return this.#logs;
  }

  /** The last one that came to an end. */
  get reading(): Reading | undefined {
    return this.#reading;
  }

  get isBusy(): boolean {
    return this.#attempt !== undefined;
  }

  /** Why the latest one failed, if it did. */
  get trouble(): string | undefined {
    return this.#trouble;
  }

  /** With the agent as the editor has decoded it, so that offsets are those of its document. */
  files(): Files {
    const [agentPath, text] = [this.source.uri.toString(), this.source.document?.getText()];
    return {
      ...editorFiles,
      read: (path) =>
        path === agentPath && text !== undefined ? Promise.resolve(text) : editorFiles.read(path),
    };
  }

  /** Reads the logs because the person asked. */
  async read(): Promise<void> {
    const attempt = this.#begin();
    await withCancel(
      `Reading calls of ${this.source.fileName}`,
      (job) => this.#run(attempt, readingOptions(job)),
      attempt.controller,
    );
  }

  /** Reads them with no sign but the view's progress bar. */
  async readQuietly(): Promise<void> {
    const attempt = this.#begin();
    await vscode.window.withProgress({ location: { viewId: VIEW_ID } }, () =>
      this.#run(attempt, { signal: attempt.controller.signal }),
    );
  }

  followEdits({ contentChanges }: vscode.TextDocumentChangeEvent): void {
    for (const { rangeOffset: start, rangeLength, text } of contentChanges) {
      const edit = { span: { start, end: start + rangeLength }, text };
      this.#reading?.follow(edit);
      this.#attempt?.edits.push(edit);
      this.checkSoon();
    }
  }

  async followRename(event: vscode.FileRenameEvent): Promise<void> {
    const logs = this.#logs.map((log) => afterRename(log, event) ?? log);
    const haveLogsMoved = logs.some((log, index) => log !== this.#logs[index]);
    this.#logs = logs;
    if ((await this.source.followRename(event)) || haveLogsMoved) {
      this.onChange();
      await this.readQuietly();
    }
  }

  /** Reads again after a pause, if the report may no longer be true. */
  checkSoon(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.#check(), PAUSE_MS);
  }

  dispose(): void {
    clearTimeout(this.#timer);
    this.#attempt?.controller.abort();
    this.#timer = undefined;
    this.#attempt = undefined;
  }

  async #check(): Promise<void> {
    const timer = this.#timer;
    await this.source.reopenIfClosed();
    const isGone = await isMissing(this.source.uri);
    // A reading that is under way checks again when it ends.
    if (this.#attempt || timer !== this.#timer) {
      return;
    }
    if (isGone || this.#isOutdated()) {
      await this.readQuietly();
    }
  }

  /** A half-typed file keeps its report, and what the person has cancelled is not begun again. */
  #isOutdated(): boolean {
    const agent = this.source.agent();
    if ('reason' in agent) {
      return false;
    }
    const holds = this.#reading?.holdsFor(agent, this.source.document?.getText()) ?? true;
    return !holds || this.#trouble !== undefined;
  }

  #begin(): Attempt {
    this.dispose();
    this.#attempt = { controller: new AbortController(), edits: [] };
    if (!this.#reading) {
      this.onChange();
    }
    return this.#attempt;
  }

  async #run(attempt: Attempt, options: ReadOptions): Promise<void> {
    const outcome = await this.#report(attempt, options).catch((error: unknown) =>
      options.signal?.aborted ? undefined : describeError(error),
    );
    if (attempt !== this.#attempt) {
      return;
    }
    this.#attempt = undefined;
    this.#trouble = typeof outcome === 'string' ? outcome : undefined;
    if (outcome instanceof Reading) {
      attempt.edits.forEach((edit) => outcome.follow(edit));
      this.#reading = outcome;
    }
    if (attempt.edits.length > 0) {
      this.checkSoon();
    }
    this.onChange();
  }

  async #report({ edits }: Attempt, options: ReadOptions): Promise<Reading | string> {
    const { source } = this;
    await source.reopenIfClosed();
    const agent = (await isMissing(source.uri)) ? cannotOpen(source.uri) : source.agent();
    if ('reason' in agent) {
      return agent.reason;
    }
    edits.length = 0;
    const logs = this.#logs.map(String);
    const basis = graphBasisOf(agent);
    return new Reading(
      await reportCalls(this.files(), source.uri.toString(), logs, options),
      basis,
    );
  }
}
