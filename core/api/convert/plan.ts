import type { Conversion } from '../../features/convert/conversion';
import { mockFileNameFor, recordingNameFor } from '../../testfiles/file-names';
import { FileError, readIfPresent, type Files } from '../files';
import { carryTests, type NewFile, type Proof } from './carry-tests';

/** A conversion with all that goes with it. Making one writes nothing. */
export interface Plan {
  /** The source. */
  readonly path: string;
  readonly conversion: Conversion;
  /** Absent if the flow goes to no file. Then nothing is carried over either. */
  readonly out?: string;
  readonly proofs: readonly Proof[];
  readonly newFiles: readonly NewFile[];
}

/** Rejects with a `FileError` if one of the new files would take the place of one of the source's. */
export async function planConversion(
  files: Files,
  path: string,
  conversion: Conversion,
  out?: string,
): Promise<Plan> {
  if (out === undefined) {
    return { path, conversion, proofs: [], newFiles: [] };
  }
  // An agent that was never saved is in no folder.
  const hasFolder = (await files.kindOf(files.resolve(path, '..'))) === 'folder';
  const tests = hasFolder ? await carryTests(files, { path, out }, conversion) : [];
  const mocks = hasFolder ? await readIfPresent(files, mockFileNameFor(path)) : undefined;
  const proofs = tests.map(({ proof }) => proof);
  const newFiles = [
    { path: out, text: conversion.flow },
    ...tests.flatMap((each) => each.newFiles),
    ...(mocks === undefined ? [] : [{ path: mockFileNameFor(out), text: mocks }]),
  ];
  const oldTests = proofs.flatMap(({ from }) => [from, recordingNameFor(from)]);
  await refuseToReplace(files, [path, mockFileNameFor(path), ...oldTests], newFiles);
  return { path, conversion, out, proofs, newFiles };
}

/** The paths that writing these files would replace. */
export async function takenPaths(files: Files, newFiles: readonly NewFile[]): Promise<string[]> {
  const kinds = await Promise.all(newFiles.map(({ path }) => files.kindOf(path)));
  return newFiles.filter((_, index) => kinds[index]).map(({ path }) => path);
}

export async function writeAll(files: Files, newFiles: readonly NewFile[]): Promise<void> {
  for (const { path, text } of newFiles) {
    await files.write(path, text);
  }
}

async function refuseToReplace(
  files: Files,
  originals: readonly string[],
  newFiles: readonly NewFile[],
): Promise<void> {
  const identityOf = async (path: string) => (await files.realUriOf(path)).toString();
  const kept = new Set(await Promise.all(originals.map(identityOf)));
  for (const { path } of newFiles) {
    if (kept.has(await identityOf(path))) {
      const reason =
        'It belongs to the old agent, and is never replaced. Give the flow another name.';
      throw new FileError(path, reason);
    }
  }
}
