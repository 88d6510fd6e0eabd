import type { NotConverted } from '../../features/convert/conversion';
import { convertToFlow } from '../../features/convert/convert';
import { FileError, type Files } from '../files';
import { readAgentFileAt } from '../read-agent';
import { planConversion, takenPaths, writeAll, type Plan } from './plan';

export interface ConvertOptions {
  /** Where the flow goes, with its tests and mocks beside it. Without it, nothing is written. */
  readonly out?: string;
  /** Whether files may be replaced. The source's own never are. */
  readonly force?: boolean;
  /** What to tell someone who has no `--force`, if a file exists. */
  readonly wayOut?: string;
}

/** Rejects with a `FileError`. If that is about a file which exists, nothing was written. */
export async function convertFile(
  files: Files,
  path: string,
  { out, force = false, wayOut = '--force replaces it.' }: ConvertOptions = {},
): Promise<Plan | NotConverted> {
  const conversion = await convertToFlow(await readAgentFileAt(files, path));
  if ('reason' in conversion) {
    return conversion;
  }
  if (out !== undefined && (await files.kindOf(out)) === 'folder') {
    throw new FileError(out, "It is a folder. Give the name of the flow's file.");
  }
  const plan = await planConversion(files, path, conversion, out);
  const [taken] = force ? [] : await takenPaths(files, plan.newFiles);
  if (taken !== undefined) {
    throw new FileError(taken, `It exists already, so nothing was written. ${wayOut}`);
  }
  if (out !== undefined) {
    await files.makeFolder(files.resolve(out, '..'));
  }
  await writeAll(files, plan.newFiles);
  return plan;
}
