import type { Agent, Stage } from '../../model/agent';
import { reachableStages, shortestRoute } from '../../model/routes';
import { firstStage } from '../../model/stages';
import { isTimeZone, splitZonedVariable, SYSTEM_VARIABLES } from '../../model/system-variables';
import type { Template } from '../../model/templates';
import {
  originsOf,
  settersOf,
  type Inputs,
  type Origin,
  type ToolOrigin,
} from '../../symbols/variables/origins';
import { setOnEveryRoute } from '../../symbols/variables/propagation';
import { describeRoute, routeWithout } from '../../symbols/variables/routes';
import { standingAt, type Place, type Standing } from '../../symbols/variables/standing';
import { namesJustSetFor } from '../../symbols/variables/just-set';
import { placesOf } from '../navigation/template-at';
import { described, nameList, paragraphs, safeStart, section, type Markup } from '../output/markup';
import { maskedText } from '../output/masked-values';

const STANDING_TITLES: readonly (readonly [Standing, string])[] = [
  ['always', 'Always set in:'],
  ['optional', 'Optional in:'],
  ['sometimes', 'Sometimes set in:'],
];

/** `template` is where the variable is used. A definition has none. */
export function variableHover(
  agent: Agent,
  name: string,
  template: Template | undefined,
  inputs: Inputs,
  markup: Markup,
): string {
  const origins = originsOf(agent, name, inputs);
  const zone = origins[0]?.kind === 'system' ? splitZonedVariable(name)?.zone : undefined;
  const title = `${markup.strong('Variable')} ${markup.code(name)}`;
  if (zone !== undefined && !isTimeZone(zone)) {
    return paragraphs(title, `Not set: ${markup.code(zone)} is not a time zone.`);
  }
  const isSetInCall = settersOf(agent, name).length > 0;
  return paragraphs(
    title,
    template && isSetInCall ? standingIn(agent, name, template, inputs, markup) : undefined,
    describeOrigins(name, origins, markup),
    isSetInCall ? standingByStage(agent, name, inputs, markup) : undefined,
  );
}

export function describeOrigins(name: string, origins: readonly Origin[], markup: Markup): string {
  if (origins.length === 1 && origins[0]?.kind === 'system') {
    return markup.text(describeSystemVariable(name));
  }
  return (
    section('Set by', origins, (origin) => originLine(name, origin, markup), markup) ??
    'Nothing in this file sets it, so it has a value only if the call brings one.'
  );
}

function describeSystemVariable(name: string): string {
  const zoned = splitZonedVariable(name);
  const meaning = SYSTEM_VARIABLES.get(zoned?.base ?? name) ?? '';
  const inZone = zoned ? meaning.replace("the agent's time zone", () => zoned.zone) : meaning;
  return `Set by the platform. ${inZone}`;
}

function originLine(name: string, origin: Origin, markup: Markup): string {
  switch (origin.kind) {
    case 'edge': {
      const { stage, exit, parameter } = origin;
      const ends = [stage.label, exit.destination].map((end) => markup.code(end?.value ?? ''));
      const lead = `the edge ${ends.join(' → ')}${parameter.isRequired ? '' : ' (optional)'}`;
      return described(lead, parameter.description?.value, markup);
    }
    case 'tool':
      return toolLine(origin, markup);
    case 'pre-session':
      return `the tool ${markup.code(origin.tool.name?.value ?? '')}, before the call`;
    case 'default':
      return origin.value === undefined
        ? 'a default of null, which sets nothing'
        : `the default ${markup.code(showDefault(name, origin.value))}`;
    case 'input':
      return 'the call, as one of the inputs in the config';
    case 'system':
      return 'the platform';
    case 'contact':
      return "the platform, if the caller's number matches a contact";
  }
}

function setterInWords({ tool, stage }: ToolOrigin, markup: Markup): string {
  const toolName = markup.code(tool.name?.value ?? '');
  if (!stage) {
    return tool.key ? `the tool ${toolName}, which no node has` : `the general tool ${toolName}`;
  }
  const place = markup.code(stage.title);
  return tool.node === stage.node ? `the node ${place}` : `the tool ${toolName} in ${place}`;
}

function toolLine(origin: ToolOrigin, markup: Markup): string {
  const { name, tool } = origin;
  const lead = setterInWords(origin, markup);
  const path = tool.responseVariables.find((each) => each.name === name)?.path;
  if (path !== undefined) {
    return `${lead}, from ${markup.code(path)} of its result`;
  }
  const extracted = tool.effect.kind === 'extract' ? tool.effect.variables : [];
  return described(lead, extracted.find((each) => each.name === name)?.description?.value, markup);
}

/** It is the variable's name that shows its value to be a secret. */
function showDefault(name: string, value: string): string {
  return `"${safeStart(maskedText(value, name))}"`;
}

function standingIn(
  agent: Agent,
  name: string,
  template: Template,
  inputs: Inputs,
  markup: Markup,
): string | undefined {
  if (namesJustSetFor(agent, template).certain.includes(name)) {
    return 'This node sets it before its edges are tried.';
  }
  // A shared tool is in no one stage, and the list of stages below tells the rest.
  const place =
    template.stage ?? placesOf(agent, template).find((each) => typeof each === 'string');
  return place && standingHere(agent, name, place, inputs, markup);
}

function standingHere(
  agent: Agent,
  name: string,
  place: Place,
  inputs: Inputs,
  markup: Markup,
): string {
  const noun = agent.dialect.stageNoun;
  const standing = standingAt(agent, name, place, inputs);
  if (place === 'opening') {
    return standing === 'always' ? 'Set when the call opens.' : 'Not yet set when the call opens.';
  }
  if (place === 'general') {
    return standing === 'always'
      ? `Set in every ${noun}.`
      : `Not set when the call starts, though this text applies in every ${noun}.`;
  }
  switch (standing) {
    case 'always':
      return `Set on every route to this ${noun}${exampleRoute(agent, name, place, markup)}.`;
    case 'optional':
      return `Every route to this ${noun} can set it, but the model may leave it out.`;
    case 'sometimes': {
      const route = routeWithout(agent, name, place);
      const lacking = route ? ` Not on ${markup.code(describeRoute(route))}.` : '';
      return `Set on some routes to this ${noun}.${lacking}`;
    }
    case 'never':
      return `Not set on any route to this ${noun}.`;
    case 'unreachable':
      return `No call reaches this ${noun}.`;
  }
}

function exampleRoute(agent: Agent, name: string, stage: Stage, markup: Markup): string {
  const start = firstStage(agent);
  const moves = setOnEveryRoute(agent)(stage, name) ? shortestRoute(agent, stage) : undefined;
  const route = start && moves?.length && describeRoute({ start, moves, gap: undefined });
  return route ? `, such as ${markup.code(route)}` : '';
}

function standingByStage(agent: Agent, name: string, inputs: Inputs, markup: Markup): string {
  const noun = agent.dialect.stageNoun;
  const stages = [...reachableStages(agent)];
  return STANDING_TITLES.flatMap(([standing, title]) => {
    const names = stages
      .filter((stage) => standingAt(agent, name, stage, inputs) === standing)
      .map(({ title }) => title);
    const list = names.length === stages.length ? `every ${noun}` : nameList(names, markup);
    return names.length > 0 ? `${markup.strong(title)} ${list}` : [];
  }).join(markup.lineBreak);
}
