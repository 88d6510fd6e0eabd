import { readAgentFile, type AgentFile } from '../../dialects/agent-file';
import { indexOfOffset, offsetOfIndex, type JsonString } from '../../syntax/json-string';
import { applyEdits, type TextEdit } from '../../syntax/text-edit';
import { findOwner, promptOf, type Anchor, type Owner } from './anchor';
import { outerDifference } from './differences';
import { newPromptEdits, promptEdits } from './prompt-edits';
import { ShownPrompt, shownText } from './shown-prompt';

/** An agent's file as it would be with a prompt's unsaved text, and the ways back to both texts. */
export class Draft {
  private readonly shown: ShownPrompt;

  private constructor(
    readonly file: AgentFile,
    readonly owner: Owner,
    readonly prompt: JsonString,
    /** What made `file` of the original. */
    private readonly splice: TextEdit | undefined,
  ) {
    this.shown = new ShownPrompt(prompt.value);
  }

  /** Nothing if the prompt has no place in the file. */
  static of(original: AgentFile, anchor: Anchor, text: string): Draft | undefined {
    const before = original.agent && findOwner(anchor, original.agent);
    if (!before) {
      return undefined;
    }
    const written = original.tree.text;
    // An absent prompt is written even while it is empty, so that completion has a string to be in.
    const edits = promptOf(before)
      ? promptEdits(written, before, text, outerDifference)
      : newPromptEdits(written, before, shownText(text));
    if ('reason' in edits) {
      return undefined;
    }
    const options = { declared: true, previous: original };
    const file = edits.length > 0 ? readAgentFile(applyEdits(written, edits), options) : original;
    const index = before.stage ? before.agent.stages.indexOf(before.stage) : -1;
    const owner = file.agent && { agent: file.agent, stage: file.agent.stages[index] };
    const prompt = owner && promptOf(owner);
    return prompt && new Draft(file, owner, prompt, edits[0]);
  }

  get differsFromFile(): boolean {
    return this.splice !== undefined;
  }

  /** Where in `file` the character at `index` of the shown prompt is. */
  offsetOfShown(index: number): number {
    return offsetOfIndex(this.prompt, this.shown.toValueIndex(index));
  }

  /** The index in the shown prompt for an offset of `file`, or the nearer of its ends. */
  shownIndexOf(offset: number): number {
    return this.shown.toShownIndex(indexOfOffset(this.prompt, offset));
  }

  /** The offset in the original for an offset of `file` outside the prompt. */
  originalOffsetOf(offset: number): number {
    if (!this.splice || offset <= this.splice.span.start) {
      return offset;
    }
    const { span, text } = this.splice;
    return span.end + Math.max(0, offset - span.start - text.length);
  }
}
