import { readMock } from '../../model/tool-mock';
import { readJson } from '../../runtime/tools/json-text';
import { isList, isRecord, type JsonRecord, type JsonValue } from '../../syntax/json-node';
import type { Refusal } from '../../syntax/refusal';
import { quote, quoteList } from '../../syntax/wording';
import { EXPECT_KEYS, TEST_KEYS } from '../../testfiles/keys';
import type { Scenario } from '../../testfiles/test-file';
import { withoutEmpty, type Draft, type Drafts } from './draft';

const LIST_KEYS = ['test_cases', 'test_case_definitions', 'items', 'tests'];

/** They say where and when the platform stored a case, and nothing of what it tests. */
const BOOKKEEPING_KEYS = [
  'type',
  'response_engine',
  'test_case_definition_id',
  'creation_timestamp',
  'user_modified_timestamp',
];

const TAKEN_KEYS = [
  TEST_KEYS.name,
  TEST_KEYS.userPrompt,
  TEST_KEYS.metrics,
  TEST_KEYS.variables,
  TEST_KEYS.mocks,
  'includes',
  'excludes',
];

const WHY_LEFT_OUT = new Map([
  ['patterns', 'scenarios do not match regular expressions'],
  ['llm_model', 'the model that you select plays the caller'],
]);

/** Turns Retell's `simulation` and `unit` test cases into scenarios. The notes list each loss. */
export function importRetellCases(
  text: string,
  existing: readonly Scenario[] = [],
): Drafts | Refusal {
  const json = readJson(text);
  if ('reason' in json) {
    return json;
  }
  const cases = casesIn(json.value);
  if (!cases.some((each) => isRecord(each) && TEST_KEYS.userPrompt in each)) {
    return {
      reason: 'The file holds no test cases. Expected a list of objects with a "user_prompt".',
    };
  }
  const imported = cases.map((each, index) => importCase(isRecord(each) ? each : {}, index));
  const isKnown = (draft: Draft): boolean => existing.some((each) => cameFrom(each, draft));
  const known = imported.flatMap(({ drafts }) => drafts.filter(isKnown)).map(({ name }) => name);
  const fresh = imported.filter(({ drafts }) => !drafts.some(isKnown));
  const onKnown = `Left out, since the tests have them already: ${quoteList(known)}. To import one anew, delete its scenario.`;
  return {
    drafts: fresh.flatMap(({ drafts }) => drafts),
    notes: [...(known.length > 0 ? [onKnown] : []), ...fresh.flatMap(({ notes }) => notes)],
  };
}

/** Since its import, a scenario may have got mocks and checks, and a number after its name. */
function cameFrom({ name, userPrompt }: Scenario, draft: Draft): boolean {
  const names = [name?.value, name?.value.replace(/ \(\d+\)$/, '')];
  return names.includes(draft.name) && userPrompt?.value === draft.fields[TEST_KEYS.userPrompt];
}

function casesIn(value: unknown): readonly JsonValue[] {
  if (isRecord(value)) {
    return LIST_KEYS.map((key) => value[key]).find(isList) ?? [value];
  }
  return isList(value) ? value : [];
}

function importCase(testCase: JsonRecord, index: number): Drafts {
  const name = isText(testCase.name) ? testCase.name : `Test case ${index + 1}`;
  const userPrompt = testCase[TEST_KEYS.userPrompt];
  if (!isText(userPrompt)) {
    return { drafts: [], notes: [`${quote(name)} was left out: it has no "user_prompt".`] };
  }
  const reader = new CaseReader(testCase);
  const checks = withoutEmpty({
    [TEST_KEYS.metrics]: reader.texts(TEST_KEYS.metrics),
    [TEST_KEYS.expect]: withoutEmpty({
      [EXPECT_KEYS.says]: reader.texts('includes'),
      [EXPECT_KEYS.neverSays]: reader.texts('excludes'),
    }),
  });
  if (Object.keys(checks).length === 0) {
    const note = `${quote(name)} was left out: it has no "metrics", "includes" or "excludes" to check.`;
    return { drafts: [], notes: [note] };
  }
  const setting = withoutEmpty({
    [TEST_KEYS.variables]: reader.variables(),
    [TEST_KEYS.mocks]: reader.mocks(),
  });
  const draft: Draft = {
    name,
    fields: { ...setting, [TEST_KEYS.userPrompt]: userPrompt, ...checks },
  };
  const losses = [...reader.losses, ...foreignFields(testCase)];
  return { drafts: [draft], notes: losses.map((loss) => `${quote(name)} lost ${loss}.`) };
}

function foreignFields(testCase: JsonRecord): string[] {
  const known: readonly string[] = [...TAKEN_KEYS, ...BOOKKEEPING_KEYS];
  return Object.entries(withoutEmpty(testCase))
    .filter(([key, value]) => value !== null && !known.includes(key))
    .map(([key]) => `${quote(key)}: ${WHY_LEFT_OUT.get(key) ?? 'scenarios have no such field'}`);
}

/** Takes what a scenario can hold of a case, and notes the rest. */
class CaseReader {
  /** Each follows "lost". */
  readonly losses: string[] = [];

  constructor(private readonly testCase: JsonRecord) {}

  texts(key: string): string[] {
    const items = this.#items(key);
    if (!items.every(isText)) {
      this.losses.push(`the items of ${quote(key)} that are blank or not text`);
    }
    return items.filter(isText);
  }

  variables(): JsonRecord {
    const variables = this.testCase[TEST_KEYS.variables] ?? {};
    if (isRecord(variables)) {
      return variables;
    }
    this.losses.push(`${quote(TEST_KEYS.variables)}: it is not an object`);
    return {};
  }

  mocks(): JsonRecord[] {
    return this.#items(TEST_KEYS.mocks).flatMap((item, index) => {
      const mock = readMock(item);
      if ('needs' in mock) {
        this.losses.push(`mock ${index + 1}, which needs ${mock.needs}`);
        return [];
      }
      return { ...mock };
    });
  }

  #items(key: string): readonly JsonValue[] {
    const value = this.testCase[key] ?? [];
    return isList(value) ? value : [value];
  }
}

function isText(value: JsonValue | undefined): value is string {
  return typeof value === 'string' && value.trim() !== '';
}
