import { fingerprint } from '../compose/function-name';
import { compose, systemPrompt } from '../compose/model-view';
import type { Agent } from '../model/agent';
import { stageNamed, toolsIn } from '../model/stages';
import { isRecord } from '../syntax/json-node';
import { fillPlaceholders, type VariableLookup } from '../syntax/placeholders';

/** A fingerprint of what the file tells the model in a state, before variables are filled. */
export function wordingIn(agent: Agent, state: string | undefined): string {
  return fingerprint(
    JSON.stringify(
      textsIn(agent, state, () => undefined),
      withSortedKeys,
    ),
  );
}

export function wordingOfOpening({ opening }: Agent): string {
  return fingerprint(opening.firstSpeaker === 'agent' ? (opening.message?.value ?? '') : '');
}

/** A rename whose edits are partly optional stores a fingerprint for each outcome. */
export function isSameWording(recorded: string, current: string): boolean {
  return recorded.split(' ').includes(current);
}

/** What the variables in a state's texts and the opening stand for, without their names. */
export function valuesIn(
  agent: Agent,
  state: string | undefined,
  lookup: VariableLookup,
): string[] {
  const values: string[] = [];
  const noting: VariableLookup = (name) => {
    const value = lookup(name);
    values.push(value ?? '{{}}');
    return value;
  };
  fillPlaceholders(agent.opening.message?.value ?? '', noting);
  textsIn(agent, state, noting);
  return values;
}

/** Recordings in users' repositories go stale if this changes its shape. */
function textsIn(agent: Agent, name: string | undefined, lookup: VariableLookup): unknown[] {
  const stage = stageNamed(agent, name);
  const view = compose(agent, stage, lookup);
  return [
    systemPrompt(view),
    view.tools.map((tool) => [tool.name, tool.description, tool.parameters]),
    toolsIn(agent, stage).flatMap(({ waitingLine }) =>
      waitingLine?.kind === 'fixed' ? fillPlaceholders(waitingLine.text, lookup) : [],
    ),
  ];
}

/** The platform's exports put keys in any order. */
function withSortedKeys(_key: string, value: unknown): unknown {
  // Stored fingerprints were taken of rounded numbers.
  if (typeof value === 'bigint') {
    return Number(value);
  }
  return isRecord(value)
    ? Object.fromEntries(Object.entries(value).sort(([one], [other]) => (one < other ? -1 : 1)))
    : value;
}
