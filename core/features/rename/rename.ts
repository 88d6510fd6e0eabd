import type { AgentFile } from '../../dialects/agent-file';
import type { Agent } from '../../model/agent';
import { nounFor } from '../../symbols/identity';
import { lookalikesOf, type Lookalike } from '../../symbols/mentions/lookalikes';
import { sentenceAround } from '../../symbols/mentions/sentence';
import {
  occurrencesAt,
  occurrencesOf,
  type AgentSymbol,
  type Occurrence,
} from '../../symbols/occurrences';
import { escapeContent, indexOfOffset } from '../../syntax/json-string';
import type { Refusal } from '../../syntax/refusal';
import { compareSpans } from '../../syntax/span';
import type { TextEdit } from '../../syntax/text-edit';
import { quote } from '../../syntax/wording';
import { whyNameUnusable, whyNotRenamable } from './rename-checks';

/** The symbol is there for whoever knows of other files that name it. */
export interface Rename {
  readonly symbol: AgentSymbol;
  readonly edits: readonly RenameEdit[];
}

export interface RenameEdit extends TextEdit {
  /** The words may mean something else. Make this edit only if a person agrees to it. */
  readonly isDoubtful: boolean;
  /** What the person needs to decide: the words around the old name, on one line. */
  readonly sentence: string;
}

/** What a rename at the cursor would rename, why it cannot, or nothing if no symbol is there. */
export function prepareRename(file: AgentFile, offset: number): Occurrence | Refusal | undefined {
  const [target, namesake] = file.agent ? occurrencesAt(file.agent, offset) : [];
  if (!file.agent || !target) {
    return undefined;
  }
  if (namesake) {
    const [one, other] = [nounFor(file.agent, target), nounFor(file.agent, namesake)];
    const meanings = one === other ? `more than one ${one}` : `the ${one} or the ${other}`;
    return {
      reason: `${quote(target.name)} may mean ${meanings} here. Start the rename where the one that you mean is defined.`,
    };
  }
  const reason = whyNotRenamable(file, file.agent, target);
  return reason ? { reason } : target;
}

/** The target may be one of the symbol's own occurrences: where the rename began. */
export function renameSymbol(
  file: AgentFile,
  agent: Agent,
  target: AgentSymbol,
  newName: string,
): Rename | Refusal {
  const symbol = { kind: target.kind, name: target.name, owner: target.owner };
  const isUnchanged = newName === symbol.name;
  const reason =
    whyNotRenamable(file, agent, symbol) ??
    (isUnchanged ? undefined : whyNameUnusable(agent, symbol, newName));
  if (reason) {
    return { reason };
  }
  return { symbol, edits: isUnchanged ? [] : renameEdits(agent, target, newName) };
}

/** In the file's order, and whether or not the new name is usable. */
export function renameEdits(agent: Agent, target: AgentSymbol, newName: string): RenameEdit[] {
  const editAt = ({ string, span }: Lookalike, isDoubtful: boolean): RenameEdit => {
    const [start, end] = [indexOfOffset(string, span.start), indexOfOffset(string, span.end)];
    const name = spelledLike(string.value.slice(start, end), target.name, newName);
    const around = sentenceAround(string.value, { start, end });
    const sentence = string.value.slice(around.start, around.end).replace(/\s+/g, ' ').trim();
    return { span, text: escapeContent(name), isDoubtful, sentence };
  };
  return [
    // Whoever starts a rename on a doubtful mention has said what it means.
    ...occurrencesOf(agent, target).map((each) =>
      editAt(each, each.isDoubtful === true && each !== target),
    ),
    ...lookalikesOf(agent, target).map((each) => editAt(each, true)),
  ].sort((first, second) => compareSpans(first.span, second.span));
}

/** The new name in the manner in which the old one was written: `WRAP_UP`, `Wrap Up`, `Wrap up`. */
function spelledLike(written: string, oldName: string, newName: string): string {
  const isSpaced = written.includes(' ') && !oldName.includes(' ');
  const name = isSpaced ? newName.replace(/[_-]/g, ' ') : newName;
  const capitals = (text: string): string => text.replace(/\P{Lu}/gu, '');
  if (capitals(written).length <= capitals(oldName).length) {
    return name;
  }
  if (written === written.toUpperCase()) {
    return name.toUpperCase();
  }
  const initials = /[ _-]\p{Ll}/u.test(written) ? /^./gu : /(?<=^| )./gu;
  return name.replace(initials, (initial) => initial.toUpperCase());
}
