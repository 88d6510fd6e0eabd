import type { Agent, Stage } from '../../model/agent';
import { formulaOf } from '../../model/equation';
import { movesInto, movesOutOf, stagesReachedFrom } from '../../model/routes';
import { callInputs } from '../../runtime/variables/call-inputs';
import type { JsonRecord } from '../../syntax/json-node';
import { EXPECT_KEYS, TEST_KEYS } from '../../testfiles/keys';
import { PLACEHOLDER, withoutEmpty, type Draft } from './draft';
import { stepsOf, waitsForCaller, type Journey } from './journeys';
import type { Needs } from './needs';
import { briefFor } from './route-brief';
import { mocksFor } from './route-mocks';

const MOST_STAGES_IN_NAME = 5;
const TURNS_PER_STAGE = 4;

/** A scenario in which a model plays a caller who makes this journey. */
export function simulatedDraft(agent: Agent, journey: Journey): Draft {
  const stages = stagesOf(journey);
  const speaking = stages.filter(({ work }) => work.kind === 'talk');
  const onward = stagesAfter(agent, journey);
  return {
    name: nameFor(stages),
    fields: withoutEmpty({
      ...setUpFor(agent, journey, new Set([...stages, ...onward])),
      [TEST_KEYS.userPrompt]: briefFor(stepsOf(journey), journey.needs),
      [TEST_KEYS.maxTurns]: Math.max(speaking.length, 1) * TURNS_PER_STAGE,
      [TEST_KEYS.expect]: expectationsFor(agent, journey, onward),
    }),
  };
}

/** A scenario for a journey that the file decides, whatever the caller says. */
export function scriptedDraft(agent: Agent, journey: Journey): Draft {
  const stages = stagesOf(journey);
  const answered = stages.slice(0, -1).filter((at) => waitsForCaller({ at }));
  const callerOpens = agent.opening.firstSpeaker === 'caller' && answered[0] !== stages[0];
  const length = answered.length + Number(callerOpens);
  return {
    name: nameFor(stages),
    fields: {
      ...withoutEmpty(setUpFor(agent, journey, new Set(stages))),
      [TEST_KEYS.turns]: Array.from({ length }, () => ({ [TEST_KEYS.user]: 'Okay.' })),
      [TEST_KEYS.expect]: { [EXPECT_KEYS.path]: idsOf(stages) },
    },
  };
}

function stagesOf(journey: Journey): Stage[] {
  return [...stepsOf(journey).map(({ from }) => from), journey.at];
}

/** The conversation does not stop where the journey does. */
function stagesAfter(agent: Agent, { at, within }: Journey): ReadonlySet<Stage> {
  const hasEnded = at.work.kind === 'end' && !within;
  return hasEnded ? new Set([at]) : stagesReachedFrom(agent, within ? [at, within] : [at]);
}

function nameFor(stages: readonly Stage[]): string {
  const titles = stages.map(({ title }) => title);
  const isLong = titles.length > MOST_STAGES_IN_NAME;
  return (isLong ? [titles[0], '…', ...titles.slice(-3)] : titles).join(' → ');
}

function setUpFor(agent: Agent, { needs }: Journey, stages: ReadonlySet<Stage>): JsonRecord {
  const tasks = needs.unsolved.map(
    ({ condition: { terms, join }, holds }) => `${formulaOf(terms, join)} is ${holds}`,
  );
  return {
    ...(tasks.length > 0 && {
      [TEST_KEYS.description]: `${PLACEHOLDER}: choose values so that ${tasks.join(', and ')}.`,
    }),
    [TEST_KEYS.variables]: inputsFor(agent, needs),
    [TEST_KEYS.mocks]: mocksFor(agent, stages, needs),
  };
}

function inputsFor(agent: Agent, { values }: Needs): JsonRecord {
  const open = callInputs(agent)
    .filter(({ defaultValue, isCollected }) => defaultValue === undefined && !isCollected)
    .map(({ name }) => [name, PLACEHOLDER] as const);
  const needed = values
    .filter(({ setter }) => !setter)
    .map(({ name, value }) => [name, value] as const);
  return withoutEmpty(Object.fromEntries([...open, ...needed]));
}

/**
 * An exact path would fail a call that rightly goes on. It is for one that cannot, and for a route
 * that returns to a stage, which `visits` would not notice.
 */
function expectationsFor(agent: Agent, journey: Journey, onward: ReadonlySet<Stage>): JsonRecord {
  const stages = stagesOf(journey);
  const onRoute = new Set(stages);
  const isFinal = movesOutOf(agent, journey.at).length === 0 && onward.size === 1;
  const returnsFromComponents = stepsOf(journey).filter(({ via }) => via === 'leave').length;
  if (isFinal || onRoute.size + returnsFromComponents < stages.length) {
    return { [EXPECT_KEYS.path]: idsOf(stages) };
  }
  const detours = [...onRoute]
    .flatMap((stage) => movesInto(agent, stage).map(({ from }) => from))
    .filter((stage) => !onRoute.has(stage) && !onward.has(stage));
  return withoutEmpty({
    [EXPECT_KEYS.visits]: idsOf([...onRoute]),
    [EXPECT_KEYS.neverVisits]: idsOf([...new Set(detours)]),
  });
}

function idsOf(stages: readonly Stage[]): string[] {
  return stages.flatMap(({ id }) => id || []);
}
