import { setFlagsFromString } from 'node:v8';
import type { Documents } from './documents';

/** Checking a longer text leaves more garbage than V8's first young generation holds. */
const LARGE_TEXT_LENGTH = 100_000;

/**
 * V8 answers steady typing by setting aside about 50 MB more than a usual agent ever needs. It
 * reads these flags at each collection, so they work however the editor has started the process.
 */
export function keepHeapSmall(documents: Documents): void {
  setFlagsFromString('--heap-growing-percent=40');
  setFlagsFromString('--semi-space-growth-factor=1');
  let isYoungGenerationHeld = true;
  documents.onChange((uri) => {
    if (isYoungGenerationHeld && (documents.textOf(uri)?.length ?? 0) > LARGE_TEXT_LENGTH) {
      isYoungGenerationHeld = false;
      setFlagsFromString('--semi-space-growth-factor=2');
    }
  });
}
