import { execFileSync, execSync } from 'node:child_process';
import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));
export const VSIX = join(ROOT, 'agent-json.vsix');

/** The programs that tests outside `npm test` need, each with its conda-forge package. */
export const TOOLS = {
  // The extension-host tests rely on hooks that are internal to the editor, so this one is pinned.
  'code-server': 'code-server=4.114.0',
  nvim: 'nvim',
  'llama.cpp': 'llama.cpp=*=cpu*',
};

export function toolFolder(name) {
  return resolve(process.env.AGENT_JSON_TOOLS ?? join(ROOT, '.tools'), name);
}

/** A file of an installed tool, such as `toolFile('nvim', 'bin/nvim')`. */
export function toolFile(name, path) {
  const file = join(toolFolder(name), path);
  if (!existsSync(file)) {
    throw new Error(`${file} is missing. Run: node scripts/install-tools.mjs ${name}`);
  }
  return file;
}

export function findOnPath(command) {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  const extensions = process.platform === 'win32' ? ['.cmd', '.exe'] : [''];
  return folders
    .flatMap((folder) => extensions.map((extension) => resolve(folder, command + extension)))
    .find(isExecutable);
}

/** Runs a program to its end in this terminal, and throws if it fails. */
export function runProgram(file, args, options) {
  if (file.endsWith('.cmd')) {
    // Windows starts a batch file only through its shell, which splits unquoted words at spaces.
    const command = [file, ...args].map((word) => `"${word}"`).join(' ');
    execSync(command, { stdio: 'inherit', ...options });
  } else {
    execFileSync(file, args, { stdio: 'inherit', ...options });
  }
}

function isExecutable(path) {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
