import { isAbsolute, relative, sep } from 'node:path';
import { pathToFileURL } from 'node:url';

/** The path from the root of the repository, with slashes. Nothing if it is on another drive. */
export function repositoryPath(path: string): string | undefined {
  const fromRoot = relative(process.env.GITHUB_WORKSPACE ?? '.', path);
  return isAbsolute(fromRoot) ? undefined : fromRoot.replaceAll(sep, '/');
}

export function repositoryUri(path: string): string {
  const steps = repositoryPath(path)?.split('/');
  return steps?.map(encodeURIComponent).join('/') ?? pathToFileURL(path).href;
}
