import { speakAfter } from '../../edits/tool-settings';
import type { Agent, Stage } from '../../model/agent';
import { allTools, toolsIn } from '../../model/stages';
import { variablesSetBy, type Tool } from '../../model/tool';
import { cachedAcrossRenames } from '../../symbols/bases';
import { moodOf } from '../../symbols/mentions/mood';
import { readingsIn, type Passage } from '../../symbols/mentions/passages';
import { clausesOf, forbids, normalize, sentenceAround } from '../../symbols/mentions/sentence';
import { anyOf, containing, wordsOf } from '../../symbols/mentions/words';
import { spanOfPart } from '../../syntax/json-string';
import type { Span } from '../../syntax/span';
import { quote } from '../../syntax/wording';
import { fixBy } from '../fixes';
import { instructionsIn, isPrompt } from '../prose/orders';
import type { Report, RuleContext, StageRule } from '../rule';
import { agentWith, FIND_TABLE } from './example-parts';

const TELLING = containing('telling');
const RESULT = containing('results');
const RESULT_OF = new RegExp(`${RESULT.source} (?:of|from) (?:the )?\\W?$`);
const RETURNS = /^\W{0,3} (?:tool |function )?(?:returns|finds|gives)\b/;
const ARGUMENTS = /^\W{0,3} (?:with|passing) .*?(?=,| and | then |$)/;
const PLEASANTRY = containing('pleasantries');
const LOOK_UPS = new Set(wordsOf('lookUps'));

const speakingAfter = (speaks: boolean) =>
  agentWith(
    { ...FIND_TABLE, speak_after_execution: speaks },
    'Call find_table, and offer the free times.',
  );

export const deadAir: StageRule = {
  id: 'dead-air',
  severity: 'warning',
  reason:
    'With `speak_after_execution` off, the model is not asked again until the caller speaks. If the ' +
    'prompt has it pass the result on, both sides wait in silence. A tool that only logs is not reported.',
  bad: speakingAfter(false),
  good: speakingAfter(true),

  checkStage(context, stage) {
    const { agent } = context;
    if (!hasSilentTool(agent) || (stage && stage.work.kind !== 'talk')) {
      return [];
    }
    const tools = silentToolsIn(agent, stage);
    const prompt = instructionsIn(agent, stage).find(isPrompt);
    return prompt ? tools.flatMap((tool) => reportsOn(context, prompt, tool)) : [];
  },
};

const hasSilentTool = cachedAcrossRenames((agent) => allTools(agent).some(isSilent));

function isSilent({ speaksAfter, effect }: Tool): boolean {
  return (
    !speaksAfter &&
    effect.kind !== 'end' &&
    effect.kind !== 'hand-over' &&
    effect.kind !== 'extract'
  );
}

/** One of each name. The general prompt may speak of any tool that the model calls itself. */
function silentToolsIn(agent: Agent, stage: Stage | undefined): Tool[] {
  const tools = (stage ? [stage] : [undefined, ...agent.stages]).flatMap((each) =>
    toolsIn(agent, each),
  );
  return [...new Map(tools.filter(isSilent).map((tool) => [tool.name?.value, tool])).values()];
}

function reportsOn(context: RuleContext, prompt: Passage, tool: Tool): Report[] {
  const name = tool.name?.value;
  const { string } = prompt;
  const order = readingsIn(prompt).find(
    ({ candidate }) =>
      candidate.name === name &&
      moodOf(string, candidate) !== 'prohibition' &&
      (isWhatToTell(string.value, candidate.part) ||
        wantsResultSpoken(tool, wordsAfter(string.value, candidate.part))),
  );
  if (!order) {
    return [];
  }
  return [
    {
      span: spanOfPart(string, order.candidate.part),
      message: `The prompt wants the result of ${quote(name ?? '')} passed on, but the tool is set to say nothing after it runs, so the caller hears silence. Turn "speak_after_execution" on.`,
      fixes: () => [fixBy(context, 'Speak after the tool has run', speakAfter(tool))],
    },
  ];
}

/** "Tell them the result of x", and "read out what x returns". */
function isWhatToTell(text: string, part: Span): boolean {
  const { start, end } = sentenceAround(text, part);
  const clause = thoughtsOf(normalize(text.slice(start, part.start))).at(-1) ?? '';
  const after = normalize(text.slice(part.end, end));
  return isTelling(clause) && (RESULT_OF.test(clause) || RETURNS.test(after));
}

/** The rest of the sentence, less what the tool is given, and the next sentence. */
function wordsAfter(text: string, part: Span): string[] {
  const { end } = sentenceAround(text, part);
  const next = end + Math.max(0, text.slice(end, end + 20).search(/\p{L}/u));
  const nextEnd = sentenceAround(text, { start: next, end: next }).end;
  const rest = normalize(text.slice(part.end, end)).replace(ARGUMENTS, '');
  return [rest, normalize(text.slice(next, nextEnd))];
}

function wantsResultSpoken(tool: Tool, sentences: readonly string[]): boolean {
  const outputs = variablesSetBy(tool).map(({ value }) => value.toLowerCase());
  return sentences.some((sentence) => {
    const tellings = thoughtsOf(sentence).filter(isTelling);
    const namesResult =
      RESULT.test(sentence) || outputs.some((output) => sentence.includes(`{{${output}}}`));
    return tellings.some((clause) => !PLEASANTRY.test(clause) && (namesResult || isLookUp(tool)));
  });
}

function thoughtsOf(words: string): string[] {
  return clausesOf(words).flatMap((clause) => clause.split(/ (?:and|then) /));
}

function isTelling(clause: string): boolean {
  return clause.replace(LEADING_WORDS, '').search(TELLING) === 0 && !forbids(clause);
}

const LEADING_WORDS = new RegExp(`^(?:${anyOf('connectors', 'urgings')} ){0,3}`);

function isLookUp({ name, description }: Tool): boolean {
  return [name, description].some((text) => {
    const [firstWord = ''] = (text?.value ?? '').split(/[\s_-]|(?<=[a-z])(?=[A-Z])/);
    return LOOK_UPS.has(firstWord.toLowerCase());
  });
}
