import { replacePart } from '../../edits/change';
import type { Agent } from '../../model/agent';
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
const FOR_THE_AUTHOR = /\[(?:your|insert)[ _](?:company|business)(?:[ _]name)?\]/gi;
/** Elsewhere "[Agent Name]" may be a colleague, whose name the model is to put in. */
const OWN_NAME =
  /\[(?<=\b(?:this is|name is|I am|I['’]m|you are|you['’]re(?: speaking (?:with|to))?) \[)(?:your|(?:your |ai |virtual )?(?:agent|assistant|bot|ai)(?:['’]s)?)[ _]?name\]/gi;
const GIVES_A_NAME =
  /(?:\b[Yy]ou(?: are|['’]re)(?: an? [\w -]{1,40},?)?|\b[Nn]ame(?: is|d|:)|\bcalled) [*"']*(?:\p{Lu}\p{Ll}|\{\{)/u;
const VOICE_CUE =
  /pause|silence|breath|laugh|chuckle|\bsighs?\b|cough|throat|smil|whisper|\btone\b|\bmusic\b/i;
const BUSINESS =
  /\b(?:business|shop|store|clinic|practice|restaurant|hotel|salon|firm|agency|agent|brand|product|service)$/i;

const opening = (message: string) => ({ begin_message: message, general_tools: [END_CALL] });

export const spokenBlank: StageRule = {
  id: 'spoken-blank',
  severity: 'warning',
  reason:
    'The opening message and static text are spoken word for word, so no model fills a blank in ' +
    'them. Cues for the voice, such as `[pause]` or `[laughs]`, are not reported. In a prompt, ' +
    'only the likes of `[Your Company Name]` and `I am [Agent Name]` are, as an info.',
  bad: opening('Welcome to [RESTAURANT NAME].'),
  good: opening('Welcome to the Juniper Room.'),

  checkStage: (context, stage) =>
    templatesIn(context.agent, stage).flatMap((template) =>
      blanksIn(context.agent, template).map((blank) => report(context, template, blank)),
    ),
};

interface Blank {
  /** What stands between the brackets. */
  readonly words: string;
  /** Each place where one text has it. They make one finding. */
  readonly parts: [Span, ...Span[]];
}

function blanksIn(agent: Agent, template: Template): Blank[] {
  const isSpoken = isHeardAsWritten(agent, template);
  const { role, string } = template;
  const mayHaveLeftOver = !isSpoken && role === 'prompt' && string.value.includes('[');
  const leftOver = mayHaveLeftOver ? blanksForAuthor(agent, string.value) : [];
  if (!isSpoken && leftOver.length === 0) {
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
    } else if (isSpoken ? isBlank(words) : leftOver.includes(match.index)) {
      blanks.set(whole, { words, parts: [part] });
    }
  }
  return [...blanks.values()];
}

/** Only Retell says that a tool's fixed line is not reworded. */
function isHeardAsWritten({ dialect }: Agent, template: Template): boolean {
  const line = dialect.id === 'retell' ? template.tool?.waitingLine : undefined;
  return (
    isSpokenAsWritten(template) || (line?.kind === 'fixed' && line.text === template.string.value)
  );
}

/** Where they start. A model that has been told its name can fill that one in. */
function blanksForAuthor(agent: Agent, prompt: string): number[] {
  const ownNames = [...prompt.matchAll(OWN_NAME)];
  const isNamed =
    ownNames.length > 0 &&
    [prompt, agent.generalPrompt?.value ?? ''].some((text) => GIVES_A_NAME.test(text));
  return [...prompt.matchAll(FOR_THE_AUTHOR), ...(isNamed ? [] : ownNames)].map(
    ({ index }) => index,
  );
}

function report(context: RuleContext, template: Template, { words, parts }: Blank): Report {
  const { string } = template;
  const [part, ...others] = parts;
  const written = quote(string.value.slice(part.start, part.end));
  const variable = `{{${words.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '_')}}}`;
  const isSpoken = isHeardAsWritten(context.agent, template);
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
