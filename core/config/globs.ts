import picomatch from 'picomatch/posix';

/** A pattern for paths below the config's folder. One that matches a folder matches all in it. */
export interface Glob {
  /** Whether it starts with `!`, and so takes back what the globs before it matched. */
  readonly isException: boolean;
  matches(path: string): boolean;
}

const MAX_GLOB_LENGTH = 1000;

/** The glob, or why it can never match. Windows' separators are as good as slashes. */
export function readGlob(written: string): Glob | { readonly fault: string } {
  const pattern = written.replace(/^!/, '').replaceAll('\\', '/').normalize();
  if (pattern.trim() === '' || pattern.length > MAX_GLOB_LENGTH) {
    return { fault: 'This is no glob. Write a path such as "drafts/**".' };
  }
  if (/^(\/|[a-z]:\/)|(^|\/)\.\.(\/|$)/i.test(pattern)) {
    return {
      fault: `A glob is relative to the config's folder and stays inside it. Write a path such as "drafts/**".`,
    };
  }
  // In a path such as "agents (old)", parentheses are far likelier a name than a group.
  const steps = pattern
    .replace(/[()|]/g, '\\$&')
    .split('/')
    .filter((step) => step !== '' && step !== '.');
  const globs = [steps.join('/'), [...steps, '**'].join('/')].filter(Boolean);
  const isMatch = picomatch(globs, { dot: true, nonegate: true });
  // macOS may store an accent apart from its letter.
  return { isException: written.startsWith('!'), matches: (path) => isMatch(path.normalize()) };
}

/** The last glob that matches decides. */
export function matchesGlobs(globs: readonly Glob[], path: string): boolean {
  return globs.findLast((glob) => glob.matches(path))?.isException === false;
}

/** The glob that matches just this path. A backslash would be read as a slash, so brackets escape. */
export function globFor(path: string): string {
  return path.replace(/[*?[{}"]/g, '[$&]').replace(/^!/, './!');
}
