import type { Agent } from '../model/agent';
import { allTools, stageIds, TRANSITION_PREFIX } from '../model/stages';
import type { JsonString } from '../syntax/json-string';
import { suggest } from '../syntax/shape-reader';
import { quote } from '../syntax/wording';
import { adviceOnMove } from '../testfiles/read-expectations';
import type { Scenario } from '../testfiles/test-file';
import type { Failure } from './result';

/**
 * A slip in what must not happen would pass for ever. A name that is like none of the agent's is
 * left alone: it may guard against the return of something that was removed.
 */
export function misspelledNames(scenario: Scenario, agent: Agent): Failure[] {
  const all = [...scenario.turns, scenario].map(({ expect }) => expect);
  const states = all.flatMap(({ neverVisits }) => neverVisits);
  const toolNames = allTools(agent).flatMap(({ name }) => name?.value ?? []);
  const isMove = ({ value }: JsonString): boolean =>
    value.startsWith(TRANSITION_PREFIX) && !toolNames.includes(value);
  const called = all.flatMap((each) => each.called.map(({ name }) => name));
  const notCalled = all.flatMap((each) => each.notCalled.map(({ name }) => name));
  const tools = notCalled.filter((name) => !isMove(name));
  return [
    ...slips('state', states, stageIds(agent)),
    ...slips('tool', tools, toolNames),
    ...called.filter(isMove).map(({ span }) => ({ span, message: adviceOnMove(false) })),
    ...notCalled.filter(isMove).map(({ span }) => ({ span, message: adviceOnMove(true) })),
  ];
}

function slips(kind: string, written: readonly JsonString[], known: readonly string[]): Failure[] {
  return written.flatMap(({ value, span }) => {
    const advice = known.includes(value) ? undefined : suggest(value, known);
    const message = `The agent has no ${kind} ${quote(value)}, so this could never fail.`;
    return advice ? { span, message: `${message} ${advice}` } : [];
  });
}
