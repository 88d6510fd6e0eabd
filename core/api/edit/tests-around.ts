import { Utils, type URI } from 'vscode-uri';
import { CONFIG_FILE_NAME } from '../../config/config';
import { placesAbove } from '../../config/config-finder';
import { TEST_FILE_SUFFIX } from '../../testfiles/file-names';
import type { ReadableFiles } from '../files';
import { findFiles, holds } from '../find-files';
import { nearestFile } from '../nearest-file';
import { testsOfAgent, type FoundTests } from '../tests-of-agent';

export interface TestsAround {
  readonly found: readonly FoundTests[];
  /** On those that were left out. */
  readonly notes: readonly string[];
}

/** An agent's test files: those below its own folder, its config's and its project's. */
export async function testsAround(files: ReadableFiles, agentPath: string): Promise<TestsAround> {
  const agent = files.uriOf(agentPath);
  const config = await nearestFile(files, agent, CONFIG_FILE_NAME);
  const folders = [
    Utils.dirname(agent),
    config && Utils.dirname(config),
    await projectOf(files, agent),
  ]
    .filter((folder) => folder !== undefined)
    .filter((folder) => holds(folder, agent))
    .map(files.pathOf);
  const candidates = await findFiles(files, [...new Set(folders)], TEST_FILE_SUFFIX);
  const paths = candidates.map(({ path }) => path);
  const { tests, unreadable } = await testsOfAgent(files, agentPath, paths);
  const outside = new Set(candidates.filter((each) => each.isOutside).map(({ path }) => path));
  return {
    found: tests.filter(({ path }) => !outside.has(path)),
    notes: [
      ...unreadable.map((path) => `${path} was left out, since it cannot be read.`),
      ...tests
        .filter(({ path }) => outside.has(path))
        .map(({ path }) => `${path} was left out, since a link leads to it out of the folder.`),
    ],
  };
}

/** Its git repository or, failing that, the current folder, unless that is the whole disk. */
async function projectOf(files: ReadableFiles, agent: URI): Promise<URI | undefined> {
  for (const place of placesAbove(agent, '.git')) {
    if (await files.kindOf(files.pathOf(place))) {
      return Utils.dirname(place);
    }
  }
  const here = files.uriOf('.');
  return files.uriOf('..').path === here.path ? undefined : here;
}
