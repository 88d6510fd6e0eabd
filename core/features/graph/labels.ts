import { maskSecrets } from '../../dialects/secrets';

const NO_NAME = '(no name)';

export function nameLine(name = ''): string {
  return oneLine(name) || NO_NAME;
}

export function textLine(text = ''): string {
  return oneLine(maskSecrets(text));
}

/** XML cannot hold control characters or half of a pair, and direction overrides reorder a line. */
function oneLine(text: string): string {
  return text
    .replace(/\s+/g, ' ')
    .replace(/[\p{Cc}\p{Cs}\u202A-\u202E\u2066-\u2069\uFFFE\uFFFF]/gu, '\uFFFD')
    .trim();
}
