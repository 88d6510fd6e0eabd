import { replacePart } from '../../edits/change';
import { isSpokenAsWritten, templatesIn } from '../../model/templates';
import { isBlankName } from '../../symbols/mentions/meanings';
import { spanOfPart } from '../../syntax/json-string';
import { quote } from '../../syntax/wording';
import { END_CALL } from '../example-parts';
import { asGuess, fixBy } from '../fixes';
import type { StageRule } from '../rule';

const BRACKETED = /\[([\p{L}][\p{L}\p{N}_ '’/-]{1,48})\]|<([\p{L}][\p{L}\p{N}_ '’-]{1,48})>/gu;
const ASKS_TO_FILL = /^(?:insert|your|enter|name of)\b/i;

const opening = (message: string) => ({ begin_message: message, general_tools: [END_CALL] });

export const spokenBlank: StageRule = {
  id: 'spoken-blank',
  severity: 'warning',
  reason:
    "The opening message and a node's static text are spoken word for word, so no model fills a " +
    'blank in them. Cues for the voice, such as `[pause]` or `[laughs]`, are not reported.',
  bad: opening('Welcome to [RESTAURANT NAME].'),
  good: opening('Welcome to the Juniper Room.'),

  checkStage: (context, stage) =>
    templatesIn(context.agent, stage)
      .filter(isSpokenAsWritten)
      .flatMap(({ string }) =>
        [...string.value.matchAll(BRACKETED)].flatMap(
          ({ 0: whole, 1: square, 2: angled = '', index }) => {
            const words = square ?? angled;
            const part = { start: index, end: index + whole.length };
            const variable = `{{${words.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '_')}}}`;
            return isBlank(words)
              ? {
                  span: spanOfPart(string, part),
                  message: `This text is spoken word for word, so callers hear ${quote(whole)}. Write the real words, or a {{variable}}.`,
                  fixes: () => [
                    asGuess(
                      fixBy(context, `Change to ${variable}`, replacePart(string, part, variable)),
                    ),
                  ],
                }
              : [];
          },
        ),
      ),
};

function isBlank(words: string): boolean {
  const isShouted = words === words.toUpperCase() && /[ _]/.test(words);
  const spaced = words.replace(/(?<=[a-z])(?=[A-Z])/g, ' ');
  const namesBusiness = /\b(?:business|shop|store|clinic|agent|brand|product|service)$/i.test(
    spaced,
  );
  return (
    !/pause|silence|breath/i.test(words) &&
    (isShouted || namesBusiness || isBlankName(spaced) || ASKS_TO_FILL.test(words))
  );
}
