import { takesPrompt, whyNoPrompt } from '../../edits/prompts';
import type { Version } from '../../features/diff/consequences';
import { SecretMask } from '../../features/output/secret-mask';
import { distinctTitle, wordsOf } from '../../features/output/stage-words';
import { promptOf, type Owner } from '../../features/prompts/anchor';
import { findPassage } from '../../features/prompts/find-passage';
import { MaskedPrompt } from '../../features/prompts/masked-prompt';
import { promptEdits } from '../../features/prompts/prompt-edits';
import { shownText } from '../../features/prompts/shown-prompt';
import type { Refusal } from '../../syntax/refusal';
import type { TextEdit } from '../../syntax/text-edit';
import { quote } from '../../syntax/wording';
import { versionAt } from '../compare/versions';
import { FileError, type Files, type ReadableFiles } from '../files';
import { findStage, type AgentAt } from '../find-stage';
import { readAgentFileAt } from '../read-agent';
import { editAgent, type Edited, type EditTarget } from './edit-agent';

export interface PromptAddress {
  /** A state or a node. Without one, the prompt that all of them share. */
  readonly state?: string;
  /** For a host that knows secrets of other files too. */
  readonly mask?: SecretMask;
}

export interface PromptText {
  readonly file: string;
  /** A state's name or a node's id. */
  readonly state: string | null;
  /** Decoded, with secrets masked. */
  readonly text: string;
  /** Whether the agent says these very words. */
  readonly isSaidAsWritten: boolean;
}

/** Each job here rejects with a `FileError`. */
export async function readPrompt(
  files: ReadableFiles,
  path: string,
  address: PromptAddress,
): Promise<PromptText> {
  const version = versionAt(path, await readAgentFileAt(files, path));
  const owner = ownerAt({ ...version, path }, address);
  const { text } = new MaskedPrompt(promptOf(owner)?.value ?? '', maskFor(version, address));
  const { stage } = owner;
  return { file: path, state: stage?.id ?? null, text, isSaidAsWritten: stage?.speech === 'fixed' };
}

/** Makes the prompt that text, as a shell or an editor has left it. Only what differs is written. */
export function setPrompt(
  files: Files,
  path: string,
  address: PromptAddress,
  given: string,
): Promise<Edited> {
  return editPrompt(files, path, address, (old) => {
    const draft = shownText(given);
    if (draft === '' && old !== '') {
      return {
        reason:
          'The new text is empty, as after a command that failed. To empty the prompt, send a single line break.',
      };
    }
    // `echo` and editors end a text with a line break that nobody typed.
    const keepsEnd = draft === old || (old.endsWith('\n') && draft !== '\n');
    const text = keepsEnd ? draft : draft.replace(/\n$/, '');
    return { span: { start: 0, end: old.length }, text };
  });
}

/** Refused unless `oldText` stands in the prompt exactly once. */
export function replaceInPrompt(
  files: Files,
  path: string,
  address: PromptAddress,
  { oldText, newText }: { readonly oldText: string; readonly newText: string },
): Promise<Edited> {
  return editPrompt(files, path, address, (old) => {
    const span = findPassage(old, shownText(oldText));
    return 'reason' in span ? span : { span, text: shownText(newText) };
  });
}

/** `editOf` sees the prompt masked, so that nothing which it answers can depend on a secret. */
function editPrompt(
  files: Files,
  path: string,
  address: PromptAddress,
  editOf: (prompt: string) => TextEdit | Refusal,
): Promise<Edited> {
  const editsFor = (target: EditTarget, owner: Owner): TextEdit[] | Refusal => {
    const value = shownText(promptOf(owner)?.value ?? '');
    const prompt = new MaskedPrompt(value, maskFor(target, address));
    const edit = editOf(prompt.text);
    if ('reason' in edit) {
      return edit;
    }
    const draft = prompt.withPart(edit.span, edit.text);
    return typeof draft === 'string' ? promptEdits(target.file.tree.text, owner, draft) : draft;
  };
  return editAgent(files, path, (target) => {
    const owner = ownerAt(target, address);
    const edits = editsFor(target, owner);
    if ('reason' in edits) {
      throw new FileError(path, `Nothing was changed in ${nameOf(owner)}. ${edits.reason}`);
    }
    return { summary: `Edited ${nameOf(owner)}.`, edits };
  });
}

function ownerAt(at: AgentAt, { state }: PromptAddress): Owner {
  const stage = state === undefined ? undefined : findStage(at, state);
  if (stage && !takesPrompt(stage)) {
    throw new FileError(at.path, whyNoPrompt(stage));
  }
  return { agent: at.agent, stage };
}

function maskFor({ file }: Version, { mask = new SecretMask() }: PromptAddress): SecretMask {
  mask.learn(file.tree.text);
  return mask;
}

function nameOf({ agent, stage }: Owner): string {
  return stage
    ? `the prompt of ${quote(distinctTitle(agent, stage))}`
    : `the ${wordsOf(agent).GeneralPrompt.toLowerCase()}`;
}
