import { compose } from '../../compose/model-view';
import type { Agent } from '../../model/agent';
import type { Parameters } from '../../model/parameters';
import { stageById } from '../../model/stages';
import type { Entry } from '../../runtime/log/run';
import {
  isAbsentOrNull,
  itemsAt,
  stringsAt,
  stringAt,
  valueAt,
  type JsonNode,
} from '../../syntax/json-node';
import { scanPlaceholders } from '../../syntax/placeholders';

export type CallEntry = Extract<Entry, { kind: 'move' | 'tool' }>;

const WORDLESS_TYPES = new Set(['boolean', 'number', 'integer']);

/** The arguments of a call that a model has only one way to write. The rest are its own words. */
export function fixedArguments(agent: Agent, { name, state }: CallEntry): ReadonlySet<string> {
  const { tools } = compose(agent, stageById(agent, state));
  const action = tools.find((tool) => tool.name === name)?.action;
  if (!action) {
    return new Set();
  }
  if (action.kind === 'move') {
    return fixedIn(action.exit?.parameters);
  }
  const { effect, parameters } = action.tool;
  if (effect.kind !== 'extract') {
    return fixedIn(parameters);
  }
  const fixed = effect.variables.filter(
    ({ type = '', choices }) => choices.length > 0 || WORDLESS_TYPES.has(type),
  );
  return new Set(fixed.map((variable) => variable.name.value));
}

function fixedIn(parameters: Parameters | undefined): Set<string> {
  const fixed = parameters?.properties.filter(({ schema }) => isFixed(schema));
  return new Set(fixed?.map(({ name }) => name.value));
}

function isFixed(schema: JsonNode | undefined): boolean {
  if (!isAbsentOrNull(valueAt(schema, 'const'))) {
    // A variable in it may hold the model's words.
    return scanPlaceholders(stringAt(schema, 'const')?.value ?? '').placeholders.length === 0;
  }
  const types = [stringAt(schema, 'type') ?? stringsAt(schema, 'type')]
    .flat()
    .filter(({ value }) => value !== 'null');
  const isWordless = types.length > 0 && types.every(({ value }) => WORDLESS_TYPES.has(value));
  return isWordless || itemsAt(schema, 'enum').length > 0;
}
