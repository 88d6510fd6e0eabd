import type { Files } from '../files';

export interface FilesAndFolders extends Files {
  /** With the folders above it. One that exists is fine. Rejects with a `FileError`. */
  readonly makeFolder: (path: string) => Promise<void>;
}

/** Makes the folder if need be, and gives the names in it. */
export async function openFolder(files: FilesAndFolders, folder: string): Promise<string[]> {
  await files.makeFolder(folder);
  return (await files.list(folder)).map(({ name }) => name).sort();
}
