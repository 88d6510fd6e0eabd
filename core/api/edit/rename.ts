import { readAgentFile } from '../../dialects/agent-file';
import { laysBare } from '../../dialects/secrets';
import { distinctTitle } from '../../features/output/stage-words';
import type { RenameEdit } from '../../features/rename/rename';
import { stageAt } from '../../model/stages';
import { nounFor } from '../../symbols/identity';
import { Lines, type Place } from '../../syntax/lines';
import { applyEdits } from '../../syntax/text-edit';
import { counted, quote, shorten } from '../../syntax/wording';
import { FileError, type Files } from '../files';
import { renameInProject } from '../rename';
import { editAgent, type Edited, type EditOptions, type EditTarget } from './edit-agent';
import { findSymbol, type RenameKind } from './find-symbol';

export interface RenameOptions extends EditOptions {
  readonly name: string;
  readonly newName: string;
  readonly kind?: RenameKind;
  /** For someone who must not learn a secret: refuses a name under which one is no longer masked. */
  readonly keepsSecrets?: boolean;
}

export interface Renamed extends Edited {
  readonly doubtful: readonly DoubtfulMention[];
}

/** Words that may or may not mean the old name. The place is in the file as the job leaves it. */
export interface DoubtfulMention extends Place {
  readonly state?: string;
  readonly label?: string;
  readonly sentence: string;
}

const MAX_SENTENCE_LENGTH = 240;
const BARE_SECRET =
  'Its value is a secret, which under the new name is neither reported nor masked.';

/** Renames in the agent, its tests, recordings and mocks. Rejects with a `FileError`. */
export async function renameByName(
  files: Files,
  path: string,
  { name, newName, kind, keepsSecrets, dryRun }: RenameOptions,
): Promise<Renamed> {
  let doubtful: DoubtfulMention[] = [];
  const planFor = async (target: EditTarget) => {
    const { file, agent, tests } = target;
    const symbol = findSymbol(target, name, kind);
    const testPaths = tests.found.map((each) => each.path);
    const request = { path, file, agent, target: symbol, newName, testPaths, canConfirm: false };
    const rename = await renameInProject(files, request);
    if ('reason' in rename) {
      throw new FileError(path, rename.reason);
    }
    const { companions, warnings } = rename;
    const edits = rename.edits.filter(({ isDoubtful }) => !isDoubtful);
    const baresSecret = laysBare(file.tree.text, applyEdits(file.tree.text, edits));
    if (baresSecret && keepsSecrets) {
      throw new FileError(path, `${BARE_SECRET} Choose a name that ends in "token" or "secret".`);
    }
    const notes = baresSecret ? [...warnings, BARE_SECRET] : warnings;
    doubtful = mentionsLeft(target, rename.edits, dryRun ? [] : edits);
    const places = counted([edits, ...companions.map((each) => each.edits)].flat().length, 'place');
    const summary = `Renamed the ${nounFor(agent, symbol)} ${quote(symbol.name)} to ${quote(newName)}, in ${places}.`;
    return { summary, edits, companions, notes, isRename: true };
  };
  return { ...(await editAgent(files, path, planFor, { dryRun })), doubtful };
}

function mentionsLeft(
  target: EditTarget,
  all: readonly RenameEdit[],
  made: readonly RenameEdit[],
): DoubtfulMention[] {
  const text = applyEdits(target.file.tree.text, made);
  const { agent = target.agent } = readAgentFile(text);
  const lines = new Lines(text);
  const moved = (offset: number): number =>
    made
      .filter(({ span }) => span.end <= offset)
      .reduce((sum, edit) => sum + edit.text.length - (edit.span.end - edit.span.start), offset);
  return all
    .filter(({ isDoubtful }) => isDoubtful)
    .map(({ span, sentence }) => {
      const offset = moved(span.start);
      const stage = stageAt(agent, offset);
      return {
        ...lines.placeOf(offset),
        state: stage?.id,
        label: stage && distinctTitle(agent, stage),
        sentence: shorten(sentence, MAX_SENTENCE_LENGTH),
      };
    });
}
