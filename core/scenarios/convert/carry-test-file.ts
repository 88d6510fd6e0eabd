import { replaceString, replaceValue, type Change } from '../../edits/change';
import type { Correspondence } from '../../edits/convert/nodes';
import { toEdits } from '../../edits/to-edits';
import { RENAMED_VARIABLES } from '../../features/convert/rewordings';
import { nodesAround, valueAt, type JsonNode } from '../../syntax/json-node';
import type { JsonString } from '../../syntax/json-string';
import { applyEdits } from '../../syntax/text-edit';
import { EXPECT_KEYS } from '../../testfiles/keys';
import type { Recording } from '../../testfiles/recording';
import type { Expectations, Scenario, TestFile, WrittenGuarantee } from '../../testfiles/test-file';
import { moveIn } from './translate';

/** The test file for the flow: the same text, but for the agent and the routes that it expects. */
export function carryTestFile(
  { tree, agent, shared, scenarios, guarantees }: TestFile,
  flowPath: string,
  correspondence: Correspondence,
  recordings: ReadonlyMap<string | undefined, Recording>,
): string {
  const changes = scenarios.flatMap((scenario, index) => {
    // What the whole file expects is written once, so it goes by the first scenario.
    const expectations = [...expectationsOf(scenario), ...(index === 0 ? [shared.expect] : [])];
    const recording = recordings.get(scenario.name?.value);
    return changesIn({ root: tree.root, scenario, expectations, recording }, correspondence);
  });
  const all = [
    ...(agent ? replaceString(agent, flowPath) : []),
    ...changes,
    ...guarantees.flatMap((each) => changesInGuarantee(each, correspondence)),
  ];
  return tree.root ? applyEdits(tree.text, toEdits(tree.text, tree.root, all)) : tree.text;
}

/** Whether the scenario starts at the flow's opening node. */
export function startsAtOpening(scenario: Scenario, { opening, first }: Correspondence): boolean {
  return opening !== undefined && (scenario.startingState?.value ?? first) === first;
}

/** Whether a path of the scenario is a guess: nothing tells if the first line moves the call. */
export function hasGuessedPath(
  scenario: Scenario,
  correspondence: Correspondence,
  recording: Recording | undefined,
): boolean {
  return (
    startsAtOpening(scenario, correspondence) &&
    expectationsOf(scenario).some(({ path }) => path && path.states.length > 1) &&
    firstLineMoves(scenario, correspondence, recording) === undefined
  );
}

interface Carried {
  readonly root: JsonNode | undefined;
  readonly scenario: Scenario;
  readonly expectations: readonly Expectations[];
  readonly recording: Recording | undefined;
}

function changesIn(
  { root, scenario, expectations, recording }: Carried,
  correspondence: Correspondence,
): Change[] {
  const { first } = correspondence;
  const opening = startsAtOpening(scenario, correspondence) ? correspondence.opening : undefined;
  const isSilent = scenario.turns.length === 0 && !scenario.userPrompt;
  const movesAtOnce = firstLineMoves(scenario, correspondence, recording) === true;

  const toOpening = (name: JsonString | undefined): readonly Change[] =>
    opening !== undefined && name?.value === first ? replaceString(name, opening) : [];
  const pathInFlow = (states: readonly string[]): string[] => {
    const nodes = withExtractions(states, correspondence);
    const skipsFirst = nodes[0] === first && (nodes.length > 1 ? movesAtOnce : isSilent);
    return opening === undefined ? nodes : [opening, ...nodes.slice(skipsFirst ? 1 : 0)];
  };
  const changePath = ({ path }: Expectations): readonly Change[] => {
    const states = path?.states.map(({ value }) => value) ?? [];
    const nodes = pathInFlow(states);
    const list = path?.states[0] && listAround(root, path.states[0]);
    return list && nodes.join('\n') !== states.join('\n') ? replaceValue(list, nodes) : [];
  };
  return [
    ...toOpening(scenario.startingState),
    ...expectations.flatMap((expect) => [
      ...changePath(expect),
      // Each call visited the starting state. Now each visits the opening, and may go past it.
      ...expect.visits.flatMap(toOpening),
      ...(isSilent ? toOpening(expect.state) : []),
      ...expect.variables.flatMap(({ name }) => renameVariable(name)),
    ]),
  ];
}

function changesInGuarantee(
  { earlier, needs }: WrittenGuarantee,
  { first, opening }: Correspondence,
): Change[] {
  // Every call came after the starting state. Now each comes after the opening, and may go past it.
  const isAfterStart = earlier?.kind === 'visit' && earlier.name.value === first;
  return [
    ...(isAfterStart && opening !== undefined ? replaceString(earlier.name, opening) : []),
    ...needs.flatMap(renameVariable),
  ];
}

function renameVariable(name: JsonString): readonly Change[] {
  const renamed = RENAMED_VARIABLES.get(name.value);
  return renamed ? replaceString(name, renamed) : [];
}

function withExtractions(states: readonly string[], { links }: Correspondence): string[] {
  return states.flatMap((state, index) => {
    const link = links.find(({ from, to }) => from === states[index - 1] && to === state);
    return link?.via === undefined ? [state] : [link.via, state];
  });
}

function firstLineMoves(
  { turns }: Scenario,
  { first }: Correspondence,
  recording: Recording | undefined,
): boolean | undefined {
  const reply = recording?.steps[1];
  if (reply && !('user' in reply)) {
    return moveIn(reply) !== undefined;
  }
  const expect = turns[0]?.expect;
  const reached = expect?.state ?? expect?.path?.states.at(-1);
  return reached && reached.value !== first;
}

function expectationsOf({ turns, expect }: Scenario): Expectations[] {
  return [...turns.map((turn) => turn.expect), expect];
}

function listAround(root: JsonNode | undefined, item: JsonString): JsonNode | undefined {
  return nodesAround(root, item.span.start)
    .flatMap((each) => valueAt(each, EXPECT_KEYS.path) ?? [])
    .at(-1);
}
