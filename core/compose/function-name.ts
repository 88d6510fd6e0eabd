/** OpenAI's limit, which compatible endpoints share. */
export const MAX_FUNCTION_NAME_LENGTH = 64;

const FORBIDDEN_RUN = /[^a-zA-Z0-9_-]+/g;

/**
 * A name that model endpoints accept. An alias depends on the name alone, so the calls in a
 * conversation's history keep their names when the state or the file changes.
 */
export function functionNameFor(name: string): string {
  if (name.length <= MAX_FUNCTION_NAME_LENGTH && name.search(FORBIDDEN_RUN) < 0) {
    return name;
  }
  const readable = name.normalize('NFKD').replace(/\p{M}/gu, '').replace(FORBIDDEN_RUN, '_');
  const suffix = `_${fingerprint(name)}`;
  return readable.slice(0, MAX_FUNCTION_NAME_LENGTH - suffix.length) + suffix;
}

/** FNV-1a: enough to tell a few texts apart, and no defence against a forger. */
export function fingerprint(text: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) {
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  }
  return (hash >>> 0).toString(36);
}
