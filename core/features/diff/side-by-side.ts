import { MASK, maskSecrets } from '../../dialects/secrets';
import type { MaskFor } from '../output/masked-values';
import { toSetting, type Leaf } from './settings';

export function promptsSideBySide(before: string, after: string): [string, string] {
  const { maskOld, maskNew } = pairOfMasks();
  return [maskSecrets(before, maskOld), maskSecrets(after, maskNew)];
}

/** Where `1` became `"1"`, only the quotes can show it. */
export function leavesSideBySide(
  old: Leaf | undefined,
  current: Leaf | undefined,
): [string | null, string | null] {
  const { maskOld, maskNew } = pairOfMasks();
  const typeChanged = old && current && typeof old.value !== typeof current.value;
  const textOf = (leaf: Leaf | undefined, maskFor: MaskFor): string | null => {
    const text = leaf ? toSetting(leaf, maskFor).text : null;
    return typeChanged && typeof leaf?.value === 'string' ? JSON.stringify(text) : text;
  };
  return [textOf(old, maskOld), textOf(current, maskNew)];
}

/** Two equal masks would hide that a secret changed. The old side must be masked first. */
function pairOfMasks(): { readonly maskOld: MaskFor; readonly maskNew: MaskFor } {
  const oldSecrets = new Set<string>();
  return {
    maskOld(secret) {
      oldSecrets.add(secret);
      return MASK;
    },
    maskNew: (secret) => (oldSecrets.size === 0 || oldSecrets.has(secret) ? MASK : `${MASK} (new)`),
  };
}
