import { getSystemErrorMap } from 'node:util';
import { FileError, reasonOf } from '../core/api/files';

type Action = 'open' | 'write';

export function describeFileError(error: unknown, action: Action = 'open'): string {
  const { code, errno } = error as NodeJS.ErrnoException;
  if (code === 'ERR_ENCODING_INVALID_ENCODED_DATA') {
    return 'The file is not UTF-8. Save it with that encoding.';
  }
  if (code === 'EISDIR') {
    return 'It is a folder, not a file.';
  }
  const description = errno === undefined ? undefined : getSystemErrorMap().get(errno)?.[1];
  return description ? `Cannot ${action} the file: ${description}.` : reasonOf(error);
}

/** Whatever goes wrong in `work` becomes a `FileError` about `path`. */
export async function attempt<Result>(
  action: Action,
  path: string,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    throw new FileError(path, describeFileError(error, action));
  }
}
