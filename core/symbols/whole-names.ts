import { transcriptsIn } from '../dialects/flows/transcripts';
import type { Agent, Stage } from '../model/agent';
import { subjectOf } from '../model/equation';
import type { Component } from '../model/stage';
import { ownTools, stageNamed } from '../model/stages';
import type { JsonString } from '../syntax/json-string';
import {
  componentHolding,
  goesByIds,
  stageKeySymbol,
  stageNameSymbol,
  toolKeySymbol,
} from './identity';
import { wholeString, type Occurrence } from './symbol';
import { variableNamesIn } from './variables/occurrences';

// Each function is about one stage or, with none, about the rest of the agent.

/** The strings that are a name or an id, and nothing else. */
export function wholeNamesIn(agent: Agent, stage: Stage | undefined): Occurrence[] {
  return [
    ...stageNamesIn(agent, stage),
    ...toolNamesIn(agent, stage),
    ...componentIdsIn(agent, stage),
    ...variableNamesIn(agent, stage),
  ];
}

export function stageNamesIn(agent: Agent, stage: Stage | undefined): Occurrence[] {
  const keyIn = (component: Component | undefined) => (key: string) =>
    stageKeySymbol(agent, component, key);
  if (!stage) {
    return [undefined, ...agent.components].flatMap((component) =>
      wholeString((component ?? agent).start, keyIn(component), 'reference'),
    );
  }
  const label = stage.label === stage.key || !stage.label?.value.trim() ? undefined : stage.label;
  return [
    ...wholeString(stage.key, keyIn(stage.component), 'definition'),
    ...wholeString(label, () => stageNameSymbol(agent, stage), 'definition'),
    ...[...stage.exits, ...stage.examples].flatMap(({ destination, to }) =>
      to === undefined ? [] : wholeString(destination, keyIn(stage.component), 'reference'),
    ),
    ...stageNamesInEquations(agent, stage),
  ];
}

const NODE_VARIABLES: readonly (string | undefined)[] = ['current_node', 'previous_node'];

/** The right side of `{{previous_node}} == "Billing"`. */
export function stageNamesInEquations(agent: Agent, stage: Stage): Occurrence[] {
  return stage.exits
    .flatMap(({ when }) => (when.kind === 'equation' ? when.terms : []))
    .filter((term) => NODE_VARIABLES.includes(subjectOf(term)))
    .flatMap(({ right }) => {
      const named = stageNamed(agent, right?.value);
      if (!named) {
        return [];
      }
      const symbolFor = (name: string) =>
        named.label?.value === name
          ? stageNameSymbol(agent, named)
          : stageKeySymbol(agent, undefined, name);
      return wholeString(right, symbolFor, 'reference');
    });
}

function toolNamesIn(agent: Agent, stage: Stage | undefined): Occurrence[] {
  const tools = ownTools(agent, stage);
  const names = tools.flatMap(({ name }) => wholeString(name, 'tool', 'definition'));
  if (!goesByIds(agent)) {
    return names;
  }
  const id = (key: JsonString | undefined, holder: Component | undefined) =>
    wholeString(key, (name) => toolKeySymbol(holder, name), stage ? 'reference' : 'definition');
  if (!stage) {
    return [...names, ...tools.flatMap((tool) => id(tool.key, componentHolding(agent, tool)))];
  }
  return [
    ...names,
    ...stage.toolReferences.flatMap(({ key }) => id(key, stage.component)),
    ...transcriptsIn(stage).toolNames.flatMap((name) => wholeString(name, 'tool', 'reference')),
  ];
}

function componentIdsIn(agent: Agent, stage: Stage | undefined): Occurrence[] {
  if (stage) {
    const key = stage.work.kind === 'enter' ? stage.work.component?.key : undefined;
    return wholeString(key, 'component-id', 'reference');
  }
  return agent.components.flatMap(({ id, key, label }) =>
    wholeString(
      [key, label].find((each) => each?.value === id),
      'component-id',
      'definition',
    ),
  );
}
