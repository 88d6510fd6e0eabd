import { posix } from 'node:path';
import { URI } from 'vscode-uri';
import { FileError, type Entry, type Files } from '../../../core/api/files';
import { turnsByPath } from '../../../core/api/turns';

/** Paths are relative, such as `agents/a.json`. `texts` is changed in place by each write. */
export function memoryFiles(texts: Record<string, string>): Files {
  const keyOf = (path: string) => posix.resolve('/', path).slice(1);
  const uriOf = (path: string) => URI.from({ scheme: 'memory', path: `/${keyOf(path)}` });
  const entriesOf = (folder: string): Entry[] => {
    const prefix = keyOf(folder) && `${keyOf(folder)}/`;
    const below = Object.keys(texts).filter((path) => path.startsWith(prefix));
    const names = new Set(below.map((path) => path.slice(prefix.length).split('/', 1).join('')));
    return [...names].map((name) => ({ name, kind: prefix + name in texts ? 'file' : 'folder' }));
  };
  const read = async (path: string) => {
    const text = texts[keyOf(path)];
    if (text === undefined) {
      throw new FileError(path, 'There is no such file.');
    }
    return text;
  };
  return {
    resolve: (folder, way) => (posix.isAbsolute(way) ? way : posix.join(folder, way)),
    uriOf,
    pathOf: ({ path }) => keyOf(path) || '.',
    async kindOf(path) {
      if (keyOf(path) in texts) {
        return 'file';
      }
      return entriesOf(path).length > 0 ? 'folder' : undefined;
    },
    read,
    scan: (path, hasWords) => read(path).then(hasWords),
    async *stream(path) {
      yield await read(path);
    },
    list: async (folder) => entriesOf(folder),
    async write(path, text) {
      texts[keyOf(path)] = text;
    },
    makeFolder: async () => {},
    withLock: turnsByPath(),
    realUriOf: async (path) => uriOf(path),
  };
}
