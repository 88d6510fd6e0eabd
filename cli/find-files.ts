import { readdirSync, realpathSync, statSync, type Dirent, type Stats } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';

export interface FoundFile {
  readonly path: string;
  /** Whether the person named the file itself, rather than a folder that holds it. */
  readonly isNamed: boolean;
  /** Whether a link leads to it out of all that the person named. Nothing is written there. */
  readonly isOutside: boolean;
}

/**
 * Each path that is no folder, and the files below each folder whose names end in `suffix`.
 * A dangling link and a folder that cannot be listed are among them: reading them says why.
 */
export function findFiles(paths: readonly string[], suffix: string): FoundFile[] {
  const roots = paths.map(realPathOf);
  const found = new Map<string, FoundFile>();
  for (const given of paths) {
    for (const path of isFolder(given) ? filesBelow(given, suffix) : [given]) {
      const isNamed = path === given;
      const place = join(realPathOf(dirname(path)), basename(path));
      if (isNamed || !found.has(place)) {
        const real = realPathOf(path);
        const isOutside = !roots.some((root) => holds(root, real));
        found.set(place, { path, isNamed, isOutside });
      }
    }
  }
  return [...found.values()];
}

export function isFolder(path: string): boolean {
  return statOf(path)?.isDirectory() ?? false;
}

function filesBelow(root: string, suffix: string): string[] {
  const realRoot = realPathOf(root);
  const files: string[] = [];
  const searched = new Set<string>();
  const starts = [root];
  const search = (folder: string): void => {
    const real = realPathOf(folder);
    const isAboveRoot = real !== realRoot && holds(real, realRoot);
    if (searched.has(real) || isAboveRoot) {
      return;
    }
    searched.add(real);
    const entries = entriesOf(folder);
    if (!entries) {
      files.push(folder);
    }
    for (const entry of entries ?? []) {
      const path = join(folder, entry.name);
      const target = entry.isSymbolicLink() ? statOf(path) : entry;
      if (entry.isDirectory()) {
        search(path);
      } else if (target?.isDirectory()) {
        // Linked folders wait, so that a file goes by its own path where it has one.
        starts.push(path);
      } else if ((!target || target.isFile()) && entry.name.toLowerCase().endsWith(suffix)) {
        files.push(path);
      }
    }
  };
  for (const start of starts) {
    search(start);
  }
  return files.sort();
}

function entriesOf(folder: string): Dirent[] | undefined {
  try {
    return readdirSync(folder, { withFileTypes: true }).filter(
      ({ name }) => !name.startsWith('.') && name !== 'node_modules',
    );
  } catch {
    return undefined;
  }
}

function holds(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

function statOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

function realPathOf(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return resolve(path);
  }
}
