import type { Agent, Stage } from '../../model/agent';
import { sharedToolsOf } from '../../model/stages';
import type { Tool } from '../../model/tool';
import { keysOfPath } from '../../runtime/tools/response-variables';
import { isList, isRecord, type JsonRecord, type JsonValue } from '../../syntax/json-node';
import { MAX_DEPTH } from '../../syntax/json-tree';
import { TEST_KEYS } from '../../testfiles/keys';
import { PLACEHOLDER } from './draft';
import type { Needs } from './needs';

const LARGEST_INDEX = 99;

/** A custom tool without a mock would fail the scenario, and any other would set no variable. */
export function mocksFor(agent: Agent, stages: ReadonlySet<Stage>, needs: Needs): JsonRecord[] {
  const tools = [
    ...agent.generalTools.map((tool) => ({ tool, name: tool.name?.value })),
    ...[...stages].flatMap((stage) => toolsOf(agent, stage)),
  ];
  const outputs = new Map<string, JsonValue>();
  for (const { tool, name } of tools) {
    const isNeeded = needs.values.some(({ setter }) => setter?.tool === tool);
    const setsVariables = tool.responseVariables.length > 0 && (isNeeded || !tool.name);
    if (name !== undefined && (tool.effect.kind === 'request' || setsVariables)) {
      outputs.set(name, withVariables(outputs.get(name) ?? null, tool, needs));
    }
  }
  const failing = [...needs.outcomes].filter(([, succeeds]) => !succeeds);
  return [
    ...[...outputs].map(([name, output]) =>
      mockOf(name, JSON.stringify(output ?? { result: PLACEHOLDER })),
    ),
    ...failing.map(([{ id }]) => ({ ...mockOf(id, ''), result: false })),
  ];
}

/** A node that is its own tool is mocked by its id. */
function toolsOf(agent: Agent, stage: Stage): { tool: Tool; name: string | undefined }[] {
  const { id, work, tools } = stage;
  return work.kind === 'run' && work.tool
    ? [{ tool: work.tool, name: id }]
    : [...sharedToolsOf(agent, stage), ...tools].map((tool) => ({ tool, name: tool.name?.value }));
}

function mockOf(name: string, output: string): JsonRecord {
  return { [TEST_KEYS.toolName]: name, input_match_rule: { type: 'any' }, output };
}

/** A result with the needed value, or a placeholder, wherever a response variable looks. */
function withVariables(output: JsonValue, tool: Tool, { values }: Needs): JsonValue {
  return tool.responseVariables.reduce((result, { name, path }) => {
    const needed = values.find((each) => each.name === name.value && each.setter?.tool === tool);
    const value = needed ? needed.value : PLACEHOLDER;
    const keys = keysOfPath(path);
    const isUsable = value !== undefined && keys.length > 0 && keys.length <= MAX_DEPTH;
    return isUsable ? withValueAt(result, keys, value) : result;
  }, output);
}

function withValueAt(old: JsonValue, [key, ...rest]: readonly string[], value: string): JsonValue {
  if (key === undefined) {
    return old === null || old === PLACEHOLDER ? value : old;
  }
  if (/^\d+$/.test(key) && Number(key) <= LARGEST_INDEX && !isRecord(old)) {
    const items = isList(old) ? old : [];
    return Array.from({ length: Math.max(items.length, Number(key) + 1) }, (_, index) => {
      const item = items[index] ?? null;
      return index === Number(key) ? withValueAt(item, rest, value) : item;
    });
  }
  const members = new Map(Object.entries(isRecord(old) ? old : {}));
  return Object.fromEntries(members.set(key, withValueAt(members.get(key) ?? null, rest, value)));
}
