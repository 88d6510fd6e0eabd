import { replacePart } from '../../edits/change';
import { isSpokenAsWritten, templatesIn, type Template } from '../../model/templates';
import { isBlankName } from '../../symbols/mentions/meanings';
import { spanOfPart } from '../../syntax/json-string';
import type { Span } from '../../syntax/span';
import { quote } from '../../syntax/wording';
import { END_CALL } from '../example-parts';
import { asGuess, fixBy } from '../fixes';
import type { Report, RuleContext, StageRule } from '../rule';

const BRACKETED = /\[([\p{L}][\p{L}\p{N}_ '’/-]{1,48})\]|<([\p{L}][\p{L}\p{N}_ '’-]{1,48})>/gu;
const ASKS_TO_FILL = /^(?:insert|your|enter|name of)\b/i;
/** In a prompt most blanks are for the model. This one is left over from a template. */
const FOR_THE_AUTHOR = /\[(?:your|insert)[ _](?:company|business)(?:[ _]name)?\]/i;
const VOICE_CUE =
  /pause|silence|breath|laugh|chuckle|\bsighs?\b|cough|throat|smil|whisper|\btone\b|\bmusic\b/i;
const BUSINESS =
  /\b(?:business|shop|store|clinic|practice|restaurant|hotel|salon|firm|agency|agent|brand|product|service)$/i;

const opening = (message: string) => ({ begin_message: message, general_tools: [END_CALL] });

export const spokenBlank: StageRule = {
  id: 'spoken-blank',
  severity: 'warning',
  reason:
    "The opening message and a node's static text are spoken word for word, so no model fills a " +
    'blank in them. Cues for the voice, such as `[pause]` or `[laughs]`, are not reported. In a ' +
    'prompt, only the likes of `[Your Company Name]` are, as an info.',
  bad: opening('Welcome to [RESTAURANT NAME].'),
  good: opening('Welcome to the Juniper Room.'),

  checkStage: (context, stage) =>
    templatesIn(context.agent, stage).flatMap((template) =>
      blanksIn(template).map((blank) => report(context, template, blank)),
    ),
};

interface Blank {
  /** What stands between the brackets. */
  readonly words: string;
  /** Each place where one text has it. They make one finding. */
  readonly parts: [Span, ...Span[]];
}

function blanksIn(template: Template): Blank[] {
  const isSpoken = isSpokenAsWritten(template);
  const { role, string } = template;
  if (!isSpoken && !(role === 'prompt' && FOR_THE_AUTHOR.test(string.value))) {
    return [];
  }
  const blanks = new Map<string, Blank>();
  for (const match of string.value.matchAll(BRACKETED)) {
    const [whole, square, angled = ''] = match;
    const words = square ?? angled;
    const part = { start: match.index, end: match.index + whole.length };
    const earlier = blanks.get(whole);
    if (earlier) {
      earlier.parts.push(part);
    } else if (isSpoken ? isBlank(words) : FOR_THE_AUTHOR.test(whole)) {
      blanks.set(whole, { words, parts: [part] });
    }
  }
  return [...blanks.values()];
}

function report(context: RuleContext, template: Template, { words, parts }: Blank): Report {
  const { string } = template;
  const [part, ...others] = parts;
  const written = quote(string.value.slice(part.start, part.end));
  const variable = `{{${words.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '_')}}}`;
  const isSpoken = isSpokenAsWritten(template);
  const fault = isSpoken
    ? `This text is spoken word for word, so callers hear ${written}`
    : `${written} was never filled in, so the model may say it or make up a name`;
  return {
    span: spanOfPart(string, part),
    severity: isSpoken ? undefined : 'info',
    message: `${fault}. Write the real words, or a {{variable}}.`,
    related: others.map((other) => ({ span: spanOfPart(string, other), message: 'Also here.' })),
    fixes() {
      const changes = parts.flatMap((each) => replacePart(string, each, variable));
      return [asGuess(fixBy(context, `Change to ${variable}`, changes))];
    },
  };
}

function isBlank(words: string): boolean {
  const isShouted = words === words.toUpperCase() && /[ _]/.test(words);
  const spaced = words.replace(/(?<=[a-z])(?=[A-Z])/g, ' ');
  return (
    !VOICE_CUE.test(words) &&
    (isShouted || BUSINESS.test(spaced) || isBlankName(spaced) || ASKS_TO_FILL.test(words))
  );
}
