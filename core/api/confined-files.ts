import { FileError, type Files } from './files';
import { holds } from './find-files';

export interface ConfinedFiles extends Files {
  /** The path in the form in which it was checked, for other ways to a file. Rejects with a `FileError`. */
  readonly admit: (path: string) => Promise<string>;
}

/**
 * The files below `root`, by wherever links really lead. Each member is spelled out, so that one
 * which `Files` gains cannot get through unguarded.
 */
export function confinedFiles(files: Files, root: string): ConfinedFiles {
  const { resolve, uriOf, pathOf } = files;
  const realRoot = files.realUriOf(root);
  // After a link, `..` means one folder to the system and another to a URI. This leaves none.
  const plain = (path: string): string => pathOf(uriOf(path));
  const folderOf = (path: string): string => plain(resolve(path, '..'));

  /** A file that is yet to be written is where its nearest folder is. */
  const isInside = async (path: string): Promise<boolean> => {
    if (await files.kindOf(path)) {
      return holds(await realRoot, await files.realUriOf(path));
    }
    return folderOf(path) !== path && isInside(folderOf(path));
  };
  const admit = async (path: string): Promise<string> => {
    if (!(await isInside(plain(path)))) {
      const folder = (await realRoot).fsPath;
      throw new FileError(
        path,
        `It is outside ${folder}, or a link leads out. Only what is below that folder is read or written.`,
      );
    }
    return plain(path);
  };

  return {
    admit,
    resolve,
    uriOf,
    pathOf,
    // A link that leads out is seen, so that the job says that it cannot read it.
    kindOf: async (given) => {
      const path = plain(given);
      const isSeen = (await isInside(path)) || (await isInside(folderOf(path)));
      return isSeen ? files.kindOf(path) : undefined;
    },
    realUriOf: (path) => admit(path).then(files.realUriOf, () => uriOf(path)),
    read: async (path) => files.read(await admit(path)),
    scan: async (path, hasWords) => files.scan(await admit(path), hasWords),
    async *stream(path) {
      yield* files.stream(await admit(path));
    },
    list: async (folder) => files.list(await admit(folder)),
    write: async (path, text) => files.write(await admit(path), text),
    makeFolder: async (path) => files.makeFolder(await admit(path)),
    withLock: async (path, work) => files.withLock(await admit(path), work),
  };
}
