import { contentSpan } from '../../syntax/json-string';
import { END_CALL } from '../example-parts';
import type { StageRule } from '../rule';

const MAX_REFERENCE_LENGTH = 200;

/** How scripts and people stand in for a prompt that is kept in another file. */
const REFERENCES = [
  /^\$\{[^{}]+\}$|^\$\(.+\)$|^\$[A-Z_]+$/,
  /^\{\{ ?(?:>|file\b|include\b|import\b).*\}\}$|^\{% ?include .*%\}$|^<%.*%>$/i,
  /^(?:__[A-Z\d_]+__|<<?[A-Z\d_]+>>?|%%?[A-Z\d_]+%%?)$/,
  /^[[(<]*(?:(?:see|from|load|loaded from|include|import|!include|!file):? )?\S*\.(?:md|markdown|txt|prompt|j2|jinja|hbs)(?:#\S*)?[\])>.]*$/i,
];

const prompted = (prompt: string) => ({ general_prompt: prompt, general_tools: [END_CALL] });

export const promptNotChecked: StageRule = {
  id: 'prompt-not-checked',
  severity: 'info',
  reason:
    'The prompt is only a reference to text that a script puts in later, so its variables, orders ' +
    'and tokens are not checked. Pipe the built agent into `agent-json check -`.',
  bad: prompted('${file:prompt.md}'),
  good: prompted('Take bookings.'),

  checkStage({ agent }, stage) {
    const prompt = stage ? stage.prompt : agent.generalPrompt;
    const text = prompt && prompt.value.length <= MAX_REFERENCE_LENGTH ? prompt.value.trim() : '';
    const message =
      'This prompt lives in another file, so it was not checked. To check it, pipe the built agent into "agent-json check -".';
    return prompt && REFERENCES.some((pattern) => pattern.test(text))
      ? [{ span: contentSpan(prompt), message }]
      : [];
  },
};
