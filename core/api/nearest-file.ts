import { Utils, type URI } from 'vscode-uri';
import { placesAbove } from '../config/config-finder';
import type { ReadableFiles } from './files';

/** The file of that name in the folder of `file`, or else in the first folder above that has one. */
export async function nearestFile(
  files: ReadableFiles,
  file: URI,
  name: string,
): Promise<URI | undefined> {
  for (const uri of placesAbove(file, name)) {
    if ((await files.kindOf(files.pathOf(uri))) === 'file') {
      return uri;
    }
  }
  return undefined;
}

/** Where the first such file goes: in the innermost of the `roots` that holds `file`, or beside it. */
export function placeForNew(file: URI, name: string, roots: readonly URI[]): URI {
  const atRoots = new Set(roots.map((root) => Utils.joinPath(root, name).toString()));
  const atRoot = placesAbove(file, name).find((uri) => atRoots.has(uri.toString()));
  return atRoot ?? Utils.joinPath(Utils.dirname(file), name);
}
