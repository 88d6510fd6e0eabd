import { URI, Utils } from 'vscode-uri';

/** Where a path with forward slashes leads from a folder. It may start at a root or a drive. */
export function resolveUri(folder: URI, path: string): URI {
  return /^(\/|[a-z]:\/)/i.test(path)
    ? folder.with({ path: URI.file(path).path })
    : Utils.resolvePath(folder, path);
}
