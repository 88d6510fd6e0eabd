import type { Agent, Stage } from '../../model/agent';
import { movesInto, movesOutOf, stagesReachedFrom, type Move } from '../../model/routes';
import type { Tool } from '../../model/tool';
import { callInputs } from '../../runtime/variables/call-inputs';
import { keysOfPath } from '../../runtime/tools/response-variables';
import { isList, isRecord, type JsonRecord, type JsonValue } from '../../syntax/json-node';
import { MAX_DEPTH } from '../../syntax/json-tree';
import { EXPECT_KEYS, TEST_KEYS } from '../../testfiles/keys';
import { withoutEmpty, type Draft } from './draft';

/** Stands where only the author knows the value. */
const PLACEHOLDER = 'TODO';

const MOST_STATES_IN_NAME = 5;
const LARGEST_INDEX = 99;
const TURNS_PER_STATE = 4;

/** A scenario in which a model plays a caller who takes these moves. */
export function draftForRoute(agent: Agent, route: readonly Move[]): Draft {
  const stages = [...route.slice(0, 1).map(({ from }) => from), ...route.map(({ to }) => to)];
  // The conversation does not stop where the route does.
  const onward = stagesReachedFrom(agent, stages.slice(-1));
  const inputs = callInputs(agent)
    .filter(({ defaultValue, isCollected }) => defaultValue === undefined && !isCollected)
    .map(({ name }) => [name, PLACEHOLDER] as const);
  return {
    name: nameFor(namesOf(stages)),
    fields: withoutEmpty({
      [TEST_KEYS.variables]: Object.fromEntries(inputs),
      [TEST_KEYS.mocks]: mocksFor(agent, new Set([...stages, ...onward])),
      [TEST_KEYS.userPrompt]: briefFor(route),
      [TEST_KEYS.maxTurns]: stages.length * TURNS_PER_STATE,
      [TEST_KEYS.expect]: expectationsFor(agent, stages, onward),
    }),
  };
}

function nameFor(names: readonly string[]): string {
  const isLong = names.length > MOST_STATES_IN_NAME;
  return (isLong ? [names[0], '…', ...names.slice(-3)] : names).join(' → ');
}

function briefFor(route: readonly Move[]): string {
  const steps = route.map(({ exit, to }, index) => {
    const condition =
      exit.description?.value.trim() || `The call moves on to ${to.label?.value ?? ''}.`;
    const details = exit.parameters?.properties.map(({ name }) => name.value) ?? [];
    const hint = details.length > 0 ? ` (Be ready to give: ${details.join(', ')}.)` : '';
    return `${index + 1}. ${condition}${hint}`;
  });
  return [
    'You are the caller. Steer the call so that each of these comes true, in this order:',
    ...steps,
    'Make up any details that you are asked for. Then say goodbye.',
  ].join('\n');
}

/**
 * An exact path would fail a call that rightly goes on. It is for one that cannot, and for a route
 * that returns to a state, which `visits` would not notice.
 */
function expectationsFor(
  agent: Agent,
  stages: readonly Stage[],
  onward: ReadonlySet<Stage>,
): JsonRecord {
  const onRoute = new Set(stages);
  const isFinal = stages.slice(-1).every((last) => movesOutOf(agent, last).length === 0);
  if (isFinal || onRoute.size < stages.length) {
    return { [EXPECT_KEYS.path]: namesOf(stages) };
  }
  const detours = [...onRoute]
    .flatMap((stage) => movesInto(agent, stage).map(({ from }) => from))
    .filter((stage) => !onRoute.has(stage) && !onward.has(stage));
  return withoutEmpty({
    [EXPECT_KEYS.visits]: namesOf(stages),
    [EXPECT_KEYS.neverVisits]: namesOf([...new Set(detours)]),
  });
}

/** A custom tool without a mock would fail the scenario. */
function mocksFor(agent: Agent, stages: ReadonlySet<Stage>): JsonRecord[] {
  const tools = [...agent.generalTools, ...[...stages].flatMap((stage) => stage.tools)];
  const outputs = new Map<string, JsonValue>();
  for (const { name, effect, responseVariables } of tools) {
    if (name && effect.kind === 'request') {
      outputs.set(name.value, withVariables(outputs.get(name.value), responseVariables));
    }
  }
  return [...outputs].map(([name, output]) => ({
    [TEST_KEYS.toolName]: name,
    input_match_rule: { type: 'any' },
    output: JSON.stringify(output ?? { result: PLACEHOLDER }),
  }));
}

/** A result with a placeholder wherever a response variable looks. */
function withVariables(
  output: JsonValue | undefined,
  variables: Tool['responseVariables'],
): JsonValue {
  return variables
    .map(({ path }) => keysOfPath(path))
    .filter((keys) => keys.length > 0 && keys.length <= MAX_DEPTH)
    .reduce<JsonValue>((value, keys) => withPlaceholderAt(value, keys), output ?? null);
}

function withPlaceholderAt(value: JsonValue, [key, ...rest]: readonly string[]): JsonValue {
  if (key === undefined) {
    return value ?? PLACEHOLDER;
  }
  if (/^\d+$/.test(key) && Number(key) <= LARGEST_INDEX && !isRecord(value)) {
    const items = isList(value) ? value : [];
    return Array.from({ length: Math.max(items.length, Number(key) + 1) }, (_, index) => {
      const item = items[index] ?? null;
      return index === Number(key) ? withPlaceholderAt(item, rest) : item;
    });
  }
  const members = new Map(Object.entries(isRecord(value) ? value : {}));
  return Object.fromEntries(members.set(key, withPlaceholderAt(members.get(key) ?? null, rest)));
}

function namesOf(stages: readonly Stage[]): string[] {
  return stages.flatMap((stage) => stage.label?.value ?? []);
}
