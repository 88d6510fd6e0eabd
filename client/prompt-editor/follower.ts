import type * as vscode from 'vscode';
import {
  findOwner,
  moveAnchor,
  namingOf,
  type Anchor,
  type Owner,
} from '../../core/features/prompts/anchor';
import type { Agent } from '../../core/model/agent';
import type { Refusal } from '../../core/syntax/refusal';
import { quote } from '../../core/syntax/wording';
import { PROMPT_SCHEME, type Subject } from '../../server/protocol/prompts';
import { AgentSource, cannotOpen } from '../agent-source';
import { isMissing } from '../workspace-files';

/** Follows the state that a tab shows, or the agent as a whole, through changes to its file. */
export class Follower {
  readonly source: AgentSource;
  /** Why the tab is cut off from the file, if it is. */
  trouble: string | undefined;
  /** The editor keeps the document of a file that is gone, and saving that would bring it back. */
  isFileMissing = false;
  #agent: Agent | Refusal | undefined;

  constructor(
    readonly uri: vscode.Uri,
    file: vscode.Uri,
    public anchor: Anchor,
    private readonly onChange: (follower: Follower) => void,
  ) {
    this.source = new AgentSource(file);
  }

  get subject(): Subject {
    return { file: this.source.uri.toString(), anchor: this.anchor };
  }

  /** Opens the file if it is closed, and then catches up with it. */
  async refresh(): Promise<void> {
    await this.source.reopenIfClosed();
    const file = this.source.uri;
    const isGone = this.uri.scheme === PROMPT_SCHEME && (await isMissing(file));
    // If the file has been followed meanwhile, the answer is about its old name.
    if (this.source.is(file)) {
      this.isFileMissing = isGone;
    }
    this.catchUp();
  }

  /** The owner in the file as it is this instant. */
  owner(): Owner | Refusal {
    const agent = this.agent();
    if ('reason' in agent) {
      return agent;
    }
    const { title = '' } = namingOf(this.anchor);
    const reason = `The ${agent.dialect.stageNoun} ${quote(title)} has been deleted from ${this.source.fileName}.`;
    return findOwner(this.anchor, agent) ?? { reason };
  }

  private agent(): Agent | Refusal {
    return this.isFileMissing ? cannotOpen(this.source.uri) : this.source.agent();
  }

  private catchUp(): void {
    const agent = this.agent();
    if (agent === this.#agent) {
      return;
    }
    this.#agent = agent;
    // A half-typed file may only seem to lack the state, so the anchor waits for a sound one.
    if (!('reason' in agent)) {
      this.anchor = moveAnchor(this.anchor, agent);
    }
    const owner = this.owner();
    const trouble = 'reason' in owner ? owner.reason : undefined;
    if (trouble === undefined || trouble !== this.trouble) {
      this.trouble = trouble;
      this.onChange(this);
    }
  }
}
