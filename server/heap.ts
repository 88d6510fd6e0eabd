import { setFlagsFromString } from 'node:v8';
import type { Documents } from './documents';

const VERY_LONG_TEXT = 1_000_000;

/**
 * V8 lets a heap grow to four times what is in use, which for a very long file is hundreds of
 * megabytes. Holding a small heap back would only cost collections. The flag is read at each
 * collection, so it works however the editor has started the process.
 */
export function limitHeapGrowth(documents: Documents): void {
  documents.onChange((uri) => {
    if ((documents.textOf(uri)?.length ?? 0) > VERY_LONG_TEXT) {
      setFlagsFromString('--heap-growing-percent=40');
    }
  });
}
