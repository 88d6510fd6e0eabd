import type { Exit } from '../../model/agent';
import { formulaOf, subjectOf, testsPresence, type Equation } from '../../model/equation';
import type { EquationCondition } from '../../model/stage';
import { isList, type JsonRecord, type JsonValue } from '../../syntax/json-node';
import { FLOW_KEYS } from '../keys';
import { isWrittenRecord } from '../written-value';
import type { CanonicalEdge, Settings } from './parts';
import { settingsOf, without, withSpelling, type Source } from './settings';

/** The settings that stand for an edge's condition, by the dashboard's words for its two kinds. */
export const CONDITION_KEYS = { prompt: 'prompt', equation: 'equation' } as const;

const GO_BACK = 'Go back';

/** Stands for a key that a condition lacks, where its short form would not show that. */
const ABSENT = '(absent)';

/** A condition as one setting, and whatever that does not say of it. */
interface ShortForm {
  readonly short: JsonRecord;
  readonly rest: JsonRecord;
}

export function canonicalFlowEdge(source: Source, exit: Exit): CanonicalEdge {
  const { when, goesBack } = exit;
  const strings = goesBack ? [FLOW_KEYS.id] : [FLOW_KEYS.id, FLOW_KEYS.destination];
  const setPhrase = 'setPhrase' in when ? when.setPhrase : undefined;
  return {
    ...withShortCondition(settingsOf(source, 'flowEdge', exit.node, { strings }), exit),
    exit: exit.id,
    id: exit.key?.value,
    role: goesBack ? GO_BACK : setPhrase,
    name: exit.to ?? '',
    values: [],
  };
}

function withShortCondition(own: Settings, { when }: Exit): Settings {
  const { [FLOW_KEYS.condition]: condition = ABSENT, ...others } = own.settings;
  const areKeysFree = Object.values(CONDITION_KEYS).every((key) => !Object.hasOwn(others, key));
  if (!isWrittenRecord(condition) || !areKeysFree) {
    return { ...own, settings: { ...others, [FLOW_KEYS.condition]: condition } };
  }
  const form =
    when.kind === 'equation'
      ? shortEquation(condition, when)
      : shortPrompt(condition, 'setPhrase' in when ? when.setPhrase : undefined);
  if (!form) {
    return own;
  }
  const rest = Object.keys(form.rest).length > 0 ? { [FLOW_KEYS.condition]: form.rest } : undefined;
  const short = { ...own, settings: { ...form.short, ...rest, ...others } };
  // With one term, "and" is the same as "or".
  return withSpelling(short, `${FLOW_KEYS.condition}.operator`, {
    value: condition.operator ?? null,
    isRedundant: when.kind === 'equation' && when.terms.length === 1,
  });
}

function shortPrompt(condition: JsonRecord, setPhrase: string | undefined): ShortForm | undefined {
  const { type, prompt, ...rest } = condition;
  if (type !== 'prompt' || typeof prompt !== 'string') {
    return undefined;
  }
  return { short: prompt === setPhrase ? {} : { [CONDITION_KEYS.prompt]: prompt }, rest };
}

function shortEquation(
  condition: JsonRecord,
  { terms, join }: EquationCondition,
): ShortForm | undefined {
  const { operator, equations } = condition;
  const isJoined = operator === '&&' || operator === '||';
  if (!isJoined || !isList(equations) || !equations.every(isWrittenRecord) || terms.length === 0) {
    return undefined;
  }
  const unsaid = terms
    .map((term, index) => [index + 1, unsaidOf(term, equations[index] ?? {})] as const)
    .filter(([, rest]) => Object.keys(rest).length > 0);
  const rest = without(condition, FLOW_KEYS.type, 'operator', 'equations');
  return {
    short: { [CONDITION_KEYS.equation]: formulaOf(terms, join) },
    rest: unsaid.length > 0 ? { ...rest, equations: Object.fromEntries(unsaid) } : rest,
  };
}

/** A formula adds missing braces, and has no room for a wrong type or an unknown operator. */
function unsaidOf(term: Equation, written: JsonRecord): Record<string, JsonValue> {
  const subject = subjectOf(term);
  const isLeftSaid = term.left && (subject === undefined || term.left.value === `{{${subject}}}`);
  const needsRight = !testsPresence(term);
  const said = [
    ...(isLeftSaid ? ['left'] : []),
    ...(term.operator ? ['operator'] : []),
    ...(term.right && needsRight ? ['right'] : []),
  ];
  return without({ left: ABSENT, ...(needsRight && { right: ABSENT }), ...written }, ...said);
}
