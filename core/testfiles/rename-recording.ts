import type { Agent } from '../model/agent';
import { objectsAt, propertiesOf, stringAt, valueAt, type JsonObject } from '../syntax/json-node';
import { contentSpan, escapeContent, type JsonString } from '../syntax/json-string';
import { parseJson } from '../syntax/json-tree';
import type { TextEdit } from '../syntax/text-edit';
import { readRecordings } from './read-recordings';
import type { TestName } from './test-names';
import { isSameWording, wordingIn, wordingOfOpening } from './view-fingerprint';

export interface NameChange {
  readonly kind: TestName['kind'];
  readonly from: string;
  readonly to: string;
}

export interface Renaming {
  /** Usually one. A code node's name is also its tool's, and a tool's id is in no other file. */
  readonly changes: readonly NameChange[];
  readonly before: Agent;
  /** The agent once it is renamed: one for each outcome, if some of the edits are optional. */
  readonly after: readonly Agent[];
}

/** The edits after which a recording replays as it did. What was stale stays stale. */
export function renameInRecording(text: string, renaming: Renaming): TextEdit[] {
  if ('reason' in readRecordings(text)) {
    return [];
  }
  const scenarios = objectsAt(parseJson(text).root, 'scenarios');
  const steps = scenarios.flatMap((scenario) => objectsAt(scenario, 'steps'));
  const names = renaming.changes.flatMap(({ kind, from, to }) =>
    steps
      .flatMap((step) => namesIn(step, kind))
      .filter(({ value }) => value === from)
      .map((name) => replace(name, to)),
  );
  const opening = changeOf(renaming, wordingOfOpening, wordingOfOpening);
  const changeIn = wordingChanges(renaming);
  return [
    ...names,
    ...scenarios.flatMap((scenario) => refresh(stringAt(scenario, 'opening'), opening)),
    ...steps.flatMap((step) => refresh(stringAt(step, 'wording'), changeIn(stateOf(step)))),
  ];
}

interface WordingChange {
  readonly old: string;
  readonly fresh: string;
}

function namesIn(step: JsonObject, kind: NameChange['kind']): JsonString[] {
  const calls = objectsAt(step, 'calls');
  switch (kind) {
    case 'state':
      return [stringAt(step, 'state'), ...calls.map((call) => stringAt(call, 'move'))].filter(
        (name) => name !== undefined,
      );
    case 'tool':
      return calls.flatMap((call) => stringAt(call, 'tool') ?? []);
    case 'variable':
      return calls.flatMap(variablesStoredBy);
  }
}

/** A move also stores the values that its edge did not ask for. */
function variablesStoredBy(call: JsonObject): JsonString[] {
  const fields = stringAt(call, 'move') ? ['variables', 'arguments'] : ['variables'];
  return fields.flatMap((field) => propertiesOf(valueAt(call, field))).map(({ key }) => key);
}

function stateOf(step: JsonObject): string | undefined {
  return stringAt(step, 'state')?.value;
}

/** Many replies share a state, whose prompt may be long. */
function wordingChanges(renaming: Renaming): (state: string | undefined) => WordingChange {
  const changes = new Map<string | undefined, WordingChange>();
  return (state) => {
    const renamed =
      renaming.changes.find(({ kind, from }) => kind === 'state' && from === state)?.to ?? state;
    const change =
      changes.get(state) ??
      changeOf(
        renaming,
        (agent) => wordingIn(agent, state),
        (agent) => wordingIn(agent, renamed),
      );
    changes.set(state, change);
    return change;
  };
}

function changeOf(
  { before, after }: Renaming,
  wordingBefore: (agent: Agent) => string,
  wordingAfter: (agent: Agent) => string,
): WordingChange {
  return { old: wordingBefore(before), fresh: [...new Set(after.map(wordingAfter))].join(' ') };
}

function refresh(recorded: JsonString | undefined, { old, fresh }: WordingChange): TextEdit[] {
  const isAffected = recorded && fresh !== old && isSameWording(recorded.value, old);
  return isAffected ? [replace(recorded, fresh)] : [];
}

function replace(string: JsonString, value: string): TextEdit {
  return { span: contentSpan(string), text: escapeContent(value) };
}
