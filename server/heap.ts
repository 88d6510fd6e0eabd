import { getHeapSpaceStatistics, setFlagsFromString } from 'node:v8';
import type { Documents } from './documents';

/** About what a few checks of a text allocate. */
const YOUNG_BYTES_PER_CHARACTER = 150;

/**
 * V8 answers steady typing by setting aside about 50 MB more than a usual agent ever needs. It
 * reads these flags at each collection, so they work however the editor has started the process.
 */
export function keepHeapSmall(documents: Documents): void {
  setFlagsFromString('--heap-growing-percent=40');
  let growthFactor = 2;
  documents.onChange((uri) => {
    const needed = (documents.textOf(uri)?.length ?? 0) * YOUNG_BYTES_PER_CHARACTER;
    const wanted = youngGenerationBytes() < needed ? 2 : 1;
    if (wanted !== growthFactor) {
      growthFactor = wanted;
      setFlagsFromString(`--semi-space-growth-factor=${growthFactor}`);
    }
  });
}

function youngGenerationBytes(): number {
  return (
    getHeapSpaceStatistics().find((space) => space.space_name === 'new_space')?.space_size ?? 0
  );
}
