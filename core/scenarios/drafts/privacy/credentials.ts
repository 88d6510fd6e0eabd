import { secretsIn } from '../../../dialects/secrets';
import { matchesIn } from '../../../syntax/matches';
import type { Mention, Passage } from './mention';

const LINK = /https?:(?:\\?\/){2}[^\s"'<>]*[^\s"'<>.,;)\\]/gi;
const OF_RECORDING = /recording|voicemail|public_?log|\.(?:wav|mp3|ogg|m4a|flac|webm)(?:$|[?#])/i;
const WEB_TOKEN = /\beyJ[\w-]{4,}\.[\w-]{4,}\.[\w-]*/g;
const TOKEN_NAME = /^[\w-]*(?:access|auth|refresh|session|bearer)[-_]?token$/i;

/** Whoever has such a link can listen to the call. */
export function recordingLinksIn({ text, label }: Passage): Mention[] {
  const isNamed = !label.includes(' ') && OF_RECORDING.test(label);
  return matchesIn(text, LINK)
    .filter(([link]) => isNamed || OF_RECORDING.test(link))
    .map(mentionOf);
}

/** Access tokens, and whatever else `check` would call a secret. */
export function tokensIn({ text, label }: Passage): Mention[] {
  const isSecret = /^\S+$/.test(text) && secretsIn(JSON.stringify({ [label]: text })).length > 0;
  const isWhole = (isSecret && !text.includes('://')) || (TOKEN_NAME.test(label) && text !== '');
  const spans = isWhole
    ? [{ start: 0, end: text.length }]
    : secretsIn(text).map(({ span }) => span);
  return [
    ...spans.map((span) => ({ span, value: text.slice(span.start, span.end) })),
    ...matchesIn(text, WEB_TOKEN).map(mentionOf),
  ];
}

function mentionOf({ 0: value, index }: RegExpExecArray): Mention {
  return { span: { start: index, end: index + value.length }, value };
}
