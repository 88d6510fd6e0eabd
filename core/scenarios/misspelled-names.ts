import type { Agent } from '../model/agent';
import { allTools, stateNames } from '../model/states';
import type { JsonString } from '../syntax/json-string';
import { suggest } from '../syntax/shape-reader';
import { quote } from '../syntax/wording';
import type { Scenario } from '../testfiles/test-file';
import type { Failure } from './result';

/**
 * A slip in what must not happen would pass for ever. A name that is like none of the agent's is
 * left alone: it may guard against the return of something that was removed.
 */
export function misspelledNames(scenario: Scenario, agent: Agent): Failure[] {
  const all = [...scenario.turns, scenario].map(({ expect }) => expect);
  const states = all.flatMap(({ neverVisits }) => neverVisits);
  const tools = all.flatMap(({ notCalled }) => notCalled.map(({ name }) => name));
  const toolNames = allTools(agent).flatMap(({ name }) => name?.value ?? []);
  return [...slips('state', states, stateNames(agent)), ...slips('tool', tools, toolNames)];
}

function slips(kind: string, written: readonly JsonString[], known: readonly string[]): Failure[] {
  return written.flatMap(({ value, span }) => {
    const advice = known.includes(value) ? undefined : suggest(value, known);
    const message = `The agent has no ${kind} ${quote(value)}, so this could never fail.`;
    return advice ? { span, message: `${message} ${advice}` } : [];
  });
}
