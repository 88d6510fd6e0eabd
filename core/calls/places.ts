import type { Agent, Exit, StageId } from '../model/agent';
import { toolOfNode } from '../model/node-tool';
import { allTools, stageById, toolsIn } from '../model/stages';
import { templatesIn, templatesOf } from '../model/templates';
import type { Tool } from '../model/tool';
import { cachedPer } from '../syntax/cached';
import { spanOfPart, type JsonString } from '../syntax/json-string';
import { scanPlaceholders, withNested } from '../syntax/placeholders';
import type { Span } from '../syntax/span';

/** Its name or, if the file lacks it, where it would be added. */
export function spanOfStage(agent: Agent, id: StageId | undefined): Span {
  const stage = stageById(agent, id);
  const name = stage?.label ?? stage?.key;
  const { start } = (stage?.node ?? agent.stagesNode ?? agent.node).span;
  return name?.span ?? { start, end: start + 1 };
}

export function spanOfTool(agent: Agent, stage: StageId | undefined, name: string): Span {
  return toolAt(agent, stage, name)?.name?.span ?? spanOfStage(agent, stage);
}

/** The tool that a name in a log stands for: that of the stage, or else any of that name. */
export function toolAt(agent: Agent, id: StageId | undefined, name: string): Tool | undefined {
  const stage = stageById(agent, id);
  const own = stage && toolOfNode(agent, stage);
  if (own && (own.name === name || own.aliases.length > 0)) {
    return own.tool;
  }
  const hasName = (tool: Tool): boolean => tool.name?.value === name;
  return toolsIn(agent, stage).find(hasName) ?? toolsOf(agent).find(hasName);
}

export function exitBetween(
  agent: Agent,
  from: StageId | undefined,
  to: StageId,
): Exit | undefined {
  return stageById(agent, from)?.exits.find((exit) => exit.to === to);
}

/** Where `{{name}}` is written: in `nearest`, in the stage, for all stages, or anywhere. */
export function spanOfVariable(
  agent: Agent,
  id: StageId | undefined,
  name: string,
  nearest: readonly JsonString[] = [],
): Span | undefined {
  const near = [...templatesIn(agent, stageById(agent, id)), ...templatesIn(agent, undefined)];
  const strings = [...nearest, ...near.map(({ string }) => string)];
  return (
    strings.map((each) => variablesIn(each).get(name)).find(Boolean) ?? variablesOf(agent).get(name)
  );
}

const toolsOf = cachedPer(allTools);

/** Each name, with the first place where it is written. */
const variablesIn = cachedPer((string: JsonString) => {
  const placeholders = withNested(scanPlaceholders(string.value).placeholders).reverse();
  return new Map(placeholders.map(({ name, span }) => [name, spanOfPart(string, span)]));
});

const variablesOf = cachedPer(
  (agent: Agent) =>
    new Map(
      templatesOf(agent)
        .toReversed()
        .flatMap(({ string }) => [...variablesIn(string)]),
    ),
);
