import { readAgentFile } from '../../dialects/agent-file';
import { isAgentFileName } from '../../dialects/detect';
import type { Version } from '../../features/diff/consequences';
import { applyEdits, type TextEdit } from '../../syntax/text-edit';
import { versionAt } from '../compare/versions';
import type { Files } from '../files';
import { readAgentFileAt } from '../read-agent';
import type { Companion } from '../rename';
import { effectsOf, type Effects } from './effects';
import { testsAround, type TestsAround } from './tests-around';
import { withAgentLock, writeTogether, type Rewrite } from './write-together';

/** An agent as it stands while its lock is held. */
export interface EditTarget extends Version {
  readonly path: string;
  readonly tests: TestsAround;
}

export interface EditPlan {
  /** What it does, in sentences. */
  readonly summary: string;
  readonly edits: readonly TextEdit[];
  readonly companions?: readonly Companion[];
  readonly notes?: readonly string[];
  /** A rename changes how findings are worded, which makes them no new ones. */
  readonly isRename?: boolean;
}

export interface EditOptions {
  /** Whether to work it all out, and write nothing. */
  readonly dryRun?: boolean;
}

/** What an edit did. This is also the command line's JSON. */
export interface Edited extends Effects {
  readonly file: string;
  readonly summary: string;
  /** The files whose text differs. */
  readonly changed: readonly string[];
  readonly dryRun: boolean;
}

/**
 * The one way in which a job changes an agent. `planFor` sees the file under its lock, so edits
 * that are asked for at once build on each other. Rejects with a `FileError`, and has then written
 * nothing.
 */
export async function editAgent(
  files: Files,
  path: string,
  planFor: (target: EditTarget) => EditPlan | Promise<EditPlan>,
  { dryRun = false }: EditOptions = {},
): Promise<Edited> {
  const edit = async (): Promise<Edited> => {
    const before = versionAt(path, await readAgentFileAt(files, path));
    const target = { ...before, path, tests: await testsAround(files, path) };
    const plan = await planFor(target);
    const own = rewriteOf({ path, text: before.file.tree.text, edits: plan.edits });
    const rewrites = [own, ...(plan.companions ?? []).map(rewriteOf)];
    const declared = isAgentFileName(path);
    const after = versionAt(`${path}, once edited`, readAgentFile(own.after, { declared }));
    const effects = await effectsOf(files, target, { after, rewrites, isRename: plan.isRename });
    const changed = rewrites.filter((each) => each.before !== each.after);
    if (!dryRun) {
      await writeTogether(files, path, changed);
    }
    return {
      file: path,
      summary: changed.length > 0 ? plan.summary : 'Nothing differs, so nothing was written.',
      changed: changed.map((each) => each.path),
      dryRun,
      ...effects,
      notes: [...(plan.notes ?? []), ...target.tests.notes, ...effects.notes],
    };
  };
  return dryRun ? edit() : withAgentLock(files, path, edit);
}

function rewriteOf({ path, text, edits }: Companion): Rewrite {
  return { path, before: text, after: applyEdits(text, edits) };
}
