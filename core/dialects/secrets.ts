import { matchesIn } from '../syntax/matches';
import type { Span } from '../syntax/span';

/** A credential that is written out in a text. */
export interface Secret {
  readonly span: Span;
  /** The key, header or URL parameter that holds it, if that is what gave it away. */
  readonly holder: string | undefined;
}

/** Stands for a secret in any output. It gives away neither a part of it nor its length. */
export const MASK = '********';

const SECRET_NAME =
  /(api|access|private|secret|auth|subscription|functions|signing)[-_ ]?key$|(secret|token|password|passwd|authorization)$|^(x-)?(auth|key)$/i;
/** These also name a column or a page, as in `?key=customer_id`. */
const COMMON_NAME = /^(key|token)$|page[-_]?token$/i;
/** These mostly name something harmless, as in `?code=SUMMER24`, so the value has to tell. */
const DOUBTFUL_NAME = /^(code|sig|sid|jwt)$|(signature|credentials?|session)$/i;
const COOKIE_NAME = /^(set-)?cookie$/i;
/** Each of the names above has one of these in it. Most texts have none. */
const PART_OF_NAME = /key|secret|token|passw|auth|code|sig|sid|jwt|credential|session|cookie/i;
const SESSION_COOKIE = /sess|sid$|auth|token|jwt/i;
const PLAIN_WORDS = /^[a-z]{1,14}([_-][a-z]{1,14}){0,2}$/;
const SCHEME = /^(bearer|basic|token|key|apikey) +/i;
const STAND_IN =
  /\{\{|\$\{|^\$\w+$|^%\w+%$|^<.*>$|^\[.*\]$|your[-_ ]|[-_ ]here$|placeholder|change[-_ ]?me|replace|redacted|example|x{4}|\*{3}|\.{3}|…/i;
const ENVIRONMENT_NAME = /^[A-Z]+(_[A-Z0-9]+)+$/;
const MIN_SECRET_LENGTH = 8;

/** Each has the groups `holder` and `value`. They read text, so they work on a broken file too. */
const PLACES = [
  /"(?<holder>(?!key")[\w -]{1,64})"\s*:\s*"(?<value>(?:[^"\\\r\n]|\\.){8,16384})/dg,
  /"(?:key|name)"\s*:\s*"(?<holder>[\w -]{1,64})"\s*,\s*"value"\s*:\s*"(?<value>(?:[^"\\\r\n]|\\.){8,16384})/dg,
  /"value"\s*:\s*"(?<value>(?:[^"\\\r\n]|\\.){8,16384})"\s*,\s*"(?:key|name)"\s*:\s*"(?<holder>[\w -]{1,64})"/dg,
  /[?&](?<holder>[\w-]{1,64})=(?<value>[^"<>&#\s\\\p{Cc}]{8,4096})/dgu,
  // The schema of a parameter that has a fixed value.
  /"(?<holder>(?!key")[\w -]{1,64})"\s*:\s*\{(?:"(?:[^"\\]|\\.){0,2048}"|[^"{}]){0,512}?"(?:const|default)"\s*:\s*"(?<value>(?:[^"\\\r\n]|\\.){8,16384})/dg,
];
/** A quoted value with a digit, given to a name in code. JSON text escapes the quotes. */
const ASSIGNMENT =
  /[:=](?<=(?<!\\)(?<holder>[\w-]{1,64})(?:\\"|')?\]? {0,4}[:=]) {0,4}\\?["'`](?<value>(?:[A-Za-z]{3,6} )?(?=[^"'`\\\s]{0,64}\d)[^"'`<>\\\s]{8,4096})\\?["'`]/dg;
const URL_PASSWORD = /:\\?\/\\?\/[^"/:@\s]{1,128}:(?<value>[^"<>/@\s]{1,256})@/dg;
/** Keys that give themselves away, wherever they stand. */
const ISSUED_KEY =
  /\b(?<value>(?:(?:sk|rk|cal)_(?:live|test)_|sk-(?:proj|ant)-|gh[pousr]_|xox[abp]-|whsec_|AIza)[\w-]{12,256}|sk-[a-zA-Z\d]{20,256}|key_[\da-f]{24,64}|AKIA[A-Z\d]{16})/dg;

/** The secrets in a stretch of JSON text, in order. */
export function secretsIn(text: string): Secret[] {
  const secrets = new Map<number, Secret>();
  const add = (match: RegExpExecArray, holder: string | undefined): void => {
    const [start, end] = match.indices?.groups?.value ?? [0, 0];
    const value = text.slice(start, end);
    if (!STAND_IN.test(value) && !ENVIRONMENT_NAME.test(value.replace(SCHEME, ''))) {
      const secretStart = start + (SCHEME.exec(value)?.[0].length ?? 0);
      secrets.set(secretStart, {
        holder,
        span: { start: secretStart, end },
      });
    }
  };
  for (const match of matchesIn(text, ISSUED_KEY)) {
    add(match, undefined);
  }
  for (const match of PART_OF_NAME.test(text) ? valuesUnderSecretNames(text) : []) {
    add(match, match.groups?.holder);
  }
  for (const match of matchesIn(text, URL_PASSWORD)) {
    add(match, 'password');
  }
  return [...secrets.values()].sort((first, second) => first.span.start - second.span.start);
}

/** JSON text, a URL or prose, with each secret masked. */
export function maskSecrets(
  text: string,
  maskFor: (secret: string) => string = () => MASK,
): string {
  let masked = '';
  let copiedUpTo = 0;
  for (const { span } of secretsIn(text)) {
    if (span.start >= copiedUpTo) {
      masked += text.slice(copiedUpTo, span.start) + maskFor(text.slice(span.start, span.end));
    }
    copiedUpTo = Math.max(copiedUpTo, span.end);
  }
  return masked + text.slice(copiedUpTo);
}

/** Whether an edit keeps a secret, and takes away what it was known by, such as `?token=`. */
export function laysBare(before: string, after: string): boolean {
  const secretsOf = (text: string): string[] =>
    secretsIn(text).map(({ span }) => text.slice(span.start, span.end));
  const known = secretsOf(after);
  return secretsOf(before).some(
    (secret) => after.includes(secret) && !known.some((each) => each.includes(secret)),
  );
}

function valuesUnderSecretNames(text: string): RegExpExecArray[] {
  const placed = PLACES.flatMap((place) => matchesIn(text, place)).filter(({ groups }) => {
    const { holder = '', value = '' } = groups ?? {};
    return isSecretUnder(holder, value);
  });
  const assigned = matchesIn(text, ASSIGNMENT).filter(({ groups }) => {
    const { holder = '', value = '' } = groups ?? {};
    return COMMON_NAME.test(holder) ? looksRandom(value) : isSecretUnder(holder, value);
  });
  return [...placed, ...assigned];
}

function isSecretUnder(holder: string, value: string): boolean {
  if (COOKIE_NAME.test(holder)) {
    return value.split(/; */).some(isSecretCookie);
  }
  if (DOUBTFUL_NAME.test(holder)) {
    return looksRandom(value);
  }
  const isOrdinary = COMMON_NAME.test(holder) && PLAIN_WORDS.test(value);
  return SECRET_NAME.test(holder) && !isOrdinary && looksLikeCredential(value.replace(SCHEME, ''));
}

function isSecretCookie(cookie: string): boolean {
  const [name = '', value = ''] = cookie.split('=');
  const isSession = SESSION_COOKIE.test(name) && !PLAIN_WORDS.test(value);
  return isSession ? looksLikeCredential(value) : looksRandom(value);
}

/** Long, with digits strewn among its letters: no word, date or product code. */
function looksRandom(value: string): boolean {
  const isMixedCase = /[a-z]/.test(value) && /[A-Z]/.test(value);
  const digitsBeforeLetters = value.match(/\d[a-z]/gi)?.length ?? 0;
  return (
    /^[\w+/=%.~-]{20,}$/.test(value) &&
    digitsBeforeLetters >= 2 &&
    (isMixedCase || /^[\da-f]{32,}$/i.test(value))
  );
}

/** Not a sentence, and not a path into a response such as `data.access_token`. */
function looksLikeCredential(value: string): boolean {
  const isPath = /^\$?\.?[a-z_]+(\.[a-zA-Z_]+|\[\d+\])+$/.test(value) || SECRET_NAME.test(value);
  return (
    value.length >= MIN_SECRET_LENGTH && !/\s/.test(value) && !(isPath && !/\d{2}/.test(value))
  );
}
