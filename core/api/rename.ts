import { Utils } from 'vscode-uri';
import type { AgentFile } from '../dialects/agent-file';
import { renameSymbol, type Rename } from '../features/rename/rename';
import {
  changesToMocks,
  followInMocks,
  followInRecording,
  followInTests,
  outcomesOf,
  type Follow,
} from '../features/tests/rename';
import { nameChangesOf } from '../features/tests/spellings';
import type { Agent } from '../model/agent';
import type { AgentSymbol } from '../symbols/occurrences';
import type { Refusal } from '../syntax/refusal';
import type { TextEdit } from '../syntax/text-edit';
import { mockFileNameFor, recordingNameFor } from '../testfiles/file-names';
import type { Renaming } from '../testfiles/rename-recording';
import type { ReadableFiles } from './files';
import { testsOfAgent } from './tests-of-agent';

export interface RenameRequest {
  /** Where the agent is, and its text as the person sees it. */
  readonly path: string;
  readonly file: AgentFile;
  readonly agent: Agent;
  /** A symbol, or the occurrence at which the rename began. */
  readonly target: AgentSymbol;
  readonly newName: string;
  /** The test files that may be the agent's. */
  readonly testPaths: readonly string[];
  /** Whether someone can be asked about doubtful edits. Otherwise they must be left out. */
  readonly canConfirm: boolean;
}

/** Its own edits are those in the agent's file. */
export interface ProjectRename extends Rename {
  readonly companions: readonly Companion[];
  /** Why some files may be left with the old name. */
  readonly warnings: readonly string[];
}

/** A test file, a recording or the chat's mocks, with the edits to its text. */
export interface Companion {
  readonly path: string;
  readonly text: string;
  readonly edits: readonly TextEdit[];
}

type Followed = Companion & Follow;

/** All that a rename changes in an agent and the files that go with it. It writes nothing. */
export async function renameInProject(
  files: ReadableFiles,
  request: RenameRequest,
): Promise<ProjectRename | Refusal> {
  const { file, agent, target, newName, canConfirm } = request;
  const rename = renameSymbol(file, agent, target, newName);
  if ('reason' in rename) {
    return rename;
  }
  const { symbol, edits } = rename;
  if (edits.length === 0) {
    return { ...rename, companions: [], warnings: [] };
  }
  const offered = edits.filter(({ isDoubtful }) => canConfirm || !isDoubtful);
  const followed = await followEverywhere(files, request, {
    changes: nameChangesOf(agent, symbol, newName),
    before: agent,
    after: outcomesOf(file, offered),
  });
  if ('reason' in followed) {
    return followed;
  }
  return {
    ...rename,
    companions: followed.filter((each) => each.edits.length > 0),
    warnings: followed.flatMap(({ path, warning }) => (warning ? about(files, path, warning) : [])),
  };
}

async function followEverywhere(
  files: ReadableFiles,
  { path: agentPath, testPaths }: RenameRequest,
  renaming: Renaming,
): Promise<Followed[] | Refusal> {
  const { tests, unreadable } = await testsOfAgent(files, agentPath, testPaths);
  const followed = unreadable.map(leftUnread);
  const followIn = async (path: string, follow: typeof followInMocks): Promise<void> => {
    if ((await files.kindOf(path)) === 'file') {
      const edited = (text: string): Followed => ({ path, text, ...follow(text, renaming) });
      followed.push(await files.read(path).then(edited, () => leftUnread(path)));
    }
  };

  for (const { path, file } of tests) {
    const result = followInTests(file, renaming);
    if ('reason' in result) {
      return { reason: about(files, path, result.reason) };
    }
    followed.push({ path, text: file.tree.text, ...result });
    await followIn(sibling(files, path, recordingNameFor), followInRecording);
  }
  if (changesToMocks(renaming).length > 0) {
    await followIn(sibling(files, agentPath, mockFileNameFor), followInMocks);
  }
  return followed;
}

function about(files: ReadableFiles, path: string, message: string): string {
  return `${Utils.basename(files.uriOf(path))}: ${message}`;
}

function leftUnread(path: string): Followed {
  const warning = 'It was left as it is, since it cannot be read as UTF-8 text.';
  return { path, text: '', edits: [], warning };
}

function sibling(files: ReadableFiles, path: string, nameFor: (path: string) => string): string {
  const uri = files.uriOf(path);
  return files.pathOf(uri.with({ path: nameFor(uri.path) }));
}
