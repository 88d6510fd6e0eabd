import { Utils } from 'vscode-uri';
import { CONFIG_FILE_NAME } from '../../config/config';
import { isBaselineFile, isConfigFile } from '../../config/config-finder';
import type { Failure } from '../failure';
import type { Paths, ReadableFiles } from '../files';
import { isFolder } from '../find-files';

interface Met {
  readonly attempted: readonly string[];
  /** The files that a config told us to leave out. */
  readonly ignored: readonly string[];
}

/** Silence about a path that gave nothing to check would look like a pass. */
export async function whatWasLeftOut(
  files: ReadableFiles,
  paths: readonly string[],
  met: Met,
): Promise<Failure[]> {
  const attempted = withFolders(files, met.attempted);
  const ignored = withFolders(files, met.ignored);
  const reasonFor = async (path: string): Promise<string> => {
    if (!(await isFolder(files, path))) {
      return `Not checked, since ${CONFIG_FILE_NAME} ignores it.`;
    }
    const exception = ignored.has(files.uriOf(path).path)
      ? `, outside what ${CONFIG_FILE_NAME} ignores`
      : '';
    return `No agent files were found in this folder${exception}.`;
  };
  const fruitless = paths.filter((path) => {
    const uri = files.uriOf(path);
    return !attempted.has(uri.path) && !isConfigFile(uri) && !isBaselineFile(uri);
  });
  return Promise.all(fruitless.map(async (path) => ({ path, reason: await reasonFor(path) })));
}

/** The paths, and every folder above them. */
function withFolders({ uriOf }: Paths, paths: readonly string[]): Set<string> {
  const all = new Set<string>();
  for (const path of paths) {
    for (let each = uriOf(path); !all.has(each.path); each = Utils.dirname(each)) {
      all.add(each.path);
    }
  }
  return all;
}
