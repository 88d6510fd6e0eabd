import type { Agent, Stage } from '../../model/agent';
import { mockableNames } from '../../model/node-tool';
import { stageNamed, TRANSITION_PREFIX } from '../../model/stages';
import { CONTACT_VARIABLES, isSystemVariable } from '../../model/system-variables';
import type { Fix, Report } from '../../rules/rule';
import { hasNamelessStage } from '../../rules/unknown-stage';
import type { Inputs } from '../../symbols/variables/origins';
import { cachedPer } from '../../syntax/cached';
import { contentSpan, escapeContent } from '../../syntax/json-string';
import { nearestName } from '../../syntax/nearest-name';
import { quote, quoteList } from '../../syntax/wording';
import { adviceOnMove } from '../../testfiles/read-expectations';
import type { Shared } from '../../testfiles/test-file';
import { namesInTests, type TestName, type TestParts } from '../../testfiles/test-names';
import { knownNames } from './known-names';

/** A name in a test file that its agent does not have. */
export interface UnknownName extends TestName {
  readonly report: Report;
  /** It is ruled out and like none of the agent's, so it may guard against something's return. */
  readonly isGuard: boolean;
  /** Running the scenario would not bring the mistake to light, so it is not run. */
  readonly isFatal: boolean;
}

/** Each search compares every name, so a file full of wrong ones gets only this many. */
const MAX_SEARCHES = 50;

const MOVE_IN_GUARANTEE = 'A transition is not a call. Name its state with "visit".';

export function unknownNames(file: TestParts, agent: Agent, inputs?: Inputs): UnknownName[] {
  const known = knownNames(agent, inputs);
  const mockable = mockableNames(agent);
  const isKnown = ({ kind, name, isMock }: TestName): boolean =>
    known[kind].has(name) ||
    (isMock === true && name !== '' && mockable.has(name)) ||
    (kind === 'state' && name !== '' && stageNamed(agent, name) !== undefined);
  const advice = new Map<string, Advice>();
  return namesInTests(file, agent)
    .filter((each) => !isKnown(each) && !isExcused(each, file, agent))
    .map((each): UnknownName => {
      const { kind, name, place, string } = each;
      const isRuledOut = place === 'prohibition';
      if (kind === 'tool' && place !== 'setup' && name.startsWith(TRANSITION_PREFIX)) {
        const message = each.isInGuarantee ? MOVE_IN_GUARANTEE : adviceOnMove(isRuledOut);
        const report = { span: contentSpan(string), message };
        return { ...each, report, isGuard: false, isFatal: true };
      }
      const namesakes = kind === 'state' ? agent.stages.filter(({ title }) => title === name) : [];
      if (namesakes.length > 1) {
        return {
          ...each,
          report: reportOnNamesakes(each, namesakes),
          isGuard: false,
          isFatal: true,
        };
      }
      const key = `${kind} ${name}`;
      if (!advice.has(key) && advice.size < MAX_SEARCHES) {
        advice.set(key, adviceOn(each, agent, [...known[kind]]));
      }
      const found = advice.get(key) ?? {};
      const isSlip = found.nearest !== undefined;
      return {
        ...each,
        report: reportOn(each, agent, found),
        isGuard: isRuledOut && !isSlip,
        // A variable may come from a config, which a run does not read.
        isFatal: isRuledOut && isSlip && kind !== 'variable',
      };
    });
}

interface Advice {
  readonly words?: string;
  readonly nearest?: string;
  /** What to write for it: a node's id in place of its name. */
  readonly spelling?: string;
}

const inputsOf = cachedPer(
  ({ variables }: Shared) => new Set(variables.map(({ name }) => name.value)),
);

function isExcused(
  { kind, name, place, scenario }: TestName,
  { shared, scenarios }: TestParts,
  agent: Agent,
): boolean {
  if (kind !== 'variable') {
    // A blank name is reported as a wrong value.
    return name.trim() === '' || (kind === 'state' && hasNamelessStage(agent));
  }
  const givers = [shared, ...(scenario ? [scenario] : scenarios)];
  const isPassedIn = place !== 'setup' && givers.some((each) => inputsOf(each).has(name));
  return isPassedIn || isSystemVariable(name) || CONTACT_VARIABLES.includes(name);
}

function adviceOn({ kind, name }: TestName, agent: Agent, known: readonly string[]): Advice {
  const stages = kind === 'state' ? known.flatMap((id) => stageNamed(agent, id) ?? []) : [];
  const shown = kind === 'state' ? stages.map(({ title }) => title) : known;
  // Ids that a dashboard made are all alike, so the nearest of them is no likelier than another.
  const ids = stages
    .filter(({ id, title }) => id !== title && !/\d{6}/.test(id))
    .map(({ id }) => id);
  const nearest = nearestName(name, [...shown, ...ids]);
  if (nearest !== undefined) {
    const id = stages.find(({ title }) => title === nearest)?.id;
    return { words: `Did you mean ${quote(nearest)}?`, nearest, spelling: id ?? nearest };
  }
  const words =
    shown.length > 0 ? `It has ${quoteList(shown)}.` : `It has no ${nounFor(kind, agent)}s.`;
  return { words };
}

function reportOn(unknown: TestName, agent: Agent, { words, nearest, spelling }: Advice): Report {
  const { kind, name, string } = unknown;
  const fault = `The agent has no ${nounFor(kind, agent)} ${quote(name)}, so ${consequenceOf(unknown)}.`;
  return {
    span: name === '' ? string.span : contentSpan(string),
    message: words ? `${fault} ${words}` : fault,
    fixes: nearest === undefined ? undefined : () => [changeTo(unknown, nearest, spelling)],
  };
}

function reportOnNamesakes(unknown: TestName, namesakes: readonly Stage[]): Report {
  const ids = namesakes.map(({ id }) => id);
  return {
    span: contentSpan(unknown.string),
    message: `${ids.length} nodes are named ${quote(unknown.name)}. Write the id of the one that you mean: ${quoteList(ids)}.`,
    fixes: () => ids.map((id) => ({ ...changeTo(unknown, id), isGuess: true })),
  };
}

function changeTo({ string }: TestName, meant: string, spelling = meant): Fix {
  const edits = [{ span: contentSpan(string), text: escapeContent(spelling) }];
  return { title: `Change to ${quote(meant)}`, edits };
}

function nounFor(kind: TestName['kind'], { dialect }: Agent): string {
  return kind === 'state' ? dialect.stageNoun : kind;
}

function consequenceOf({ kind, place, isInGuarantee, isDemanded }: TestName): string {
  if (isDemanded) {
    return kind === 'variable'
      ? 'only a value that comes with the call can meet this guarantee'
      : 'no call can meet this part of the guarantee';
  }
  if (isInGuarantee && place === 'expectation') {
    return 'this part of the guarantee can never apply';
  }
  if (place !== 'setup') {
    return place === 'prohibition' ? 'this could never fail' : 'this could never hold';
  }
  switch (kind) {
    case 'state':
      return 'the call cannot start there';
    case 'tool':
      return 'this mock is never used';
    case 'variable':
      return 'this value is never used';
  }
}
