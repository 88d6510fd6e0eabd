import { Utils, type URI } from 'vscode-uri';
import type { Entry, ReadableFiles } from './files';

export interface FoundFile {
  readonly path: string;
  /** Whether the person named the file itself, rather than a folder that holds it. */
  readonly isNamed: boolean;
  /** Whether a link leads to it out of all that the person named. Nothing is written there. */
  readonly isOutside: boolean;
}

/**
 * Each path that is no folder, and the files below each folder whose names end in a suffix.
 * A dangling link and a folder that cannot be listed are among them: reading them says why.
 */
export async function findFiles(
  files: ReadableFiles,
  paths: readonly string[],
  ...suffixes: readonly string[]
): Promise<FoundFile[]> {
  const roots = await Promise.all(paths.map(files.realUriOf));
  const found = new Map<string, FoundFile>();
  for (const given of paths) {
    const below = (await isFolder(files, given))
      ? await filesBelow(files, given, suffixes)
      : [given];
    const located = await Promise.all(below.map((path) => locate(files, path)));
    for (const { path, place, real } of located) {
      const isNamed = path === given;
      if (isNamed || !found.has(place)) {
        found.set(place, { path, isNamed, isOutside: !roots.some((root) => holds(root, real)) });
      }
    }
  }
  return [...found.values()];
}

export async function isFolder(files: ReadableFiles, path: string): Promise<boolean> {
  return (await files.kindOf(path)) === 'folder';
}

/** A link to a file has a `place` of its own, since its name and its folder's config count. */
async function locate(files: ReadableFiles, path: string) {
  const [folder, real] = await Promise.all([
    files.realUriOf(files.resolve(path, '..')),
    files.realUriOf(path),
  ]);
  const place = Utils.joinPath(folder, Utils.basename(files.uriOf(path))).toString();
  return { path, place, real };
}

async function filesBelow(
  files: ReadableFiles,
  root: string,
  suffixes: readonly string[],
): Promise<string[]> {
  const realRoot = await files.realUriOf(root);
  const found: string[] = [];
  const searched = new Set<string>();
  const starts = [root];
  const search = async (folder: string): Promise<void> => {
    const real = await files.realUriOf(folder);
    const isAboveRoot = holds(real, realRoot) && !holds(realRoot, real);
    if (searched.has(real.toString()) || isAboveRoot) {
      return;
    }
    searched.add(real.toString());
    const entries = await files.list(folder).catch(() => undefined);
    if (!entries) {
      found.push(folder);
    }
    for (const { name, kind } of entries?.filter(isSearched) ?? []) {
      const path = files.resolve(folder, name);
      const target = kind === 'link' ? await files.kindOf(path) : kind;
      if (kind === 'folder') {
        await search(path);
      } else if (target === 'folder') {
        // Linked folders wait, so that a file goes by its own path where it has one.
        starts.push(path);
      } else if (target !== 'other' && suffixes.some((end) => name.toLowerCase().endsWith(end))) {
        found.push(path);
      }
    }
  };
  for (const start of starts) {
    await search(start);
  }
  return found.sort();
}

function isSearched({ name }: Entry): boolean {
  return !name.startsWith('.') && name !== 'node_modules';
}

export function holds(folder: URI, file: URI): boolean {
  const asFolder = (uri: URI): string => uri.toString().replace(/\/?$/, '/');
  return asFolder(file).startsWith(asFolder(folder));
}
