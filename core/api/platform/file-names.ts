import { AGENT_FILE_SUFFIX } from '../../dialects/detect';
import type { ListedAgent } from '../../remote/platforms/platform';

const MAX_ID_LENGTH = 64;
const MAX_TITLE_LENGTH = 32;
const DIGEST_BYTES = 8;

/** Lower case, since many file systems take `A` for `a`. */
const PLAIN_ID = new RegExp(`^[a-z\\d][a-z\\d_-]{0,${MAX_ID_LENGTH - 1}}$`);
const WINDOWS_DEVICE = /^(con|prn|aux|nul|(com|lpt)\d)$/;

/** No title holds it, so the first one ends the title. */
const SEPARATOR = '--';

/** One part of a path, which is safe on any system whatever the id, and which no other id gets. */
export async function nameForId(id: string): Promise<string> {
  if (PLAIN_ID.test(id) && !WINDOWS_DEVICE.test(id)) {
    return id;
  }
  const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(id));
  const bytes = [...new Uint8Array(digest, 0, DIGEST_BYTES)];
  const hex = bytes.map((byte) => byte.toString(16).padStart(2, '0')).join('');
  return `${id.replace(/\W/g, '_').slice(0, MAX_ID_LENGTH)}~${hex}`;
}

/** The agent's name as a part of a file's name. */
export function titleFor(name: string): string {
  const words = name
    .normalize('NFC')
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['agent'];
  return Array.from(words.join('-')).slice(0, MAX_TITLE_LENGTH).join('').replace(/-$/, '');
}

/** An agent that has a file among `existing` keeps it, even if it has since been renamed. */
export async function fileNameFor(
  { id, name }: ListedAgent,
  existing: readonly string[],
): Promise<string> {
  const ending = `${SEPARATOR}${await nameForId(id)}${AGENT_FILE_SUFFIX}`;
  const own = existing.find((each) => each.slice(each.indexOf(SEPARATOR)) === ending);
  return own ?? titleFor(name) + ending;
}
