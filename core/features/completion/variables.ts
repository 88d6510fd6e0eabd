import type { Agent } from '../../model/agent';
import { DEFAULT_TIME_ZONE, ZONED_VARIABLES } from '../../model/system-variables';
import type { Template } from '../../model/templates';
import {
  knownVariables,
  originsOf,
  type Inputs,
  type Origin,
} from '../../symbols/variables/origins';
import { standingAt, type Place, type Standing } from '../../symbols/variables/standing';
import { variableUses } from '../../symbols/variables/uses';
import { escapeContent } from '../../syntax/json-string';
import { shorten } from '../../syntax/wording';
import { describeOrigins } from '../hover/variable';
import type { Markup } from '../output/markup';
import { namesJustSetFor } from '../../symbols/variables/just-set';
import { placesOf } from '../navigation/template-at';
import type { OpenPlaceholder } from './open-placeholder';
import type { Proposal } from './proposal';

/** In the order of the list. `unknown`: the file uses it, and nothing is known to set it. */
const GROUPS = [
  'always',
  'optional',
  'sometimes',
  'unknown',
  'never',
  'system',
  'contact',
] as const;

type Group = (typeof GROUPS)[number];

const CAVEATS: Partial<Record<Group, string>> = {
  optional: 'optional',
  sometimes: 'some routes',
  never: 'not set here',
};

/** The system variables that the platform sets only in the other kind of agent. */
const FOREIGN_VARIABLES = {
  states: ['current_node', 'previous_node'],
  flow: ['current_agent_state', 'previous_agent_state'],
};

/** `Intl` lists no UTC, and some zones only by names that their cities have given up. */
const UNLISTED_ZONES = ['UTC', 'Asia/Ho_Chi_Minh', 'Asia/Kathmandu', 'Asia/Kolkata', 'Europe/Kyiv'];

const MAX_NAME_IN_DETAIL = 32;

let zones: readonly string[] | undefined;

export function completeVariables(
  agent: Agent,
  template: Template,
  placeholder: OpenPlaceholder,
  inputs: Inputs,
  markup: Markup,
): Proposal[] {
  const [place = 'general'] = placesOf(agent, template);
  const justSet = namesJustSetFor(agent, template).certain;
  const foreign = FOREIGN_VARIABLES[agent.dialect.kind];
  const names = new Set([
    ...knownVariables(agent, inputs).filter((name) => !foreign.includes(name)),
    ...namesUsedElsewhere(agent, template, placeholder),
    ...zonedNames(agent, placeholder.typed),
  ]);
  names.delete('');

  const candidates = [...names].map((name) => {
    const origins = originsOf(agent, name, inputs);
    const standing = justSet.includes(name) ? 'always' : standingAt(agent, name, place, inputs);
    return { name, origins, group: groupOf(origins, standing) };
  });
  return candidates
    .sort((first, second) => GROUPS.indexOf(first.group) - GROUPS.indexOf(second.group))
    .map(({ name, origins, group }) => ({
      label: name,
      kind: group === 'system' || group === 'contact' ? 'system' : 'variable',
      detail: [CAVEATS[group], originInBrief(origins, place)].filter(Boolean).join(' · '),
      documentation: describeOrigins(name, origins, markup),
      filterText: escapeContent(name),
      edit: placeholder.editFor(name),
    }));
}

function namesUsedElsewhere(
  agent: Agent,
  { string }: Template,
  { nameStart }: OpenPlaceholder,
): string[] {
  return variableUses(agent)
    .filter((use) => use.template.string !== string || use.nameSpan.start !== nameStart)
    .map((use) => use.name);
}

/** One zone shows the form. Hundreds would bury the other names, so they wait for their prefix. */
function zonedNames(agent: Agent, typed: string): string[] {
  const ownZone = agent.timeZone ?? DEFAULT_TIME_ZONE;
  return ZONED_VARIABLES.flatMap((base) =>
    [ownZone, ...(typed.startsWith(`${base}_`) ? allZones() : [])].map((zone) => `${base}_${zone}`),
  );
}

function allZones(): readonly string[] {
  zones ??= [...Intl.supportedValuesOf('timeZone'), ...UNLISTED_ZONES].sort();
  return zones;
}

function groupOf([first]: readonly Origin[], standing: Standing): Group {
  if (!first) {
    return 'unknown';
  }
  if (first.kind === 'system' || first.kind === 'contact') {
    return first.kind;
  }
  // A state that no edge leads to yet is being written, and any variable may come to reach it.
  return standing === 'unreachable' ? 'always' : standing;
}

/** Of several origins, the one that is nearest to the place. */
function originInBrief(origins: readonly Origin[], place: Place): string {
  const origin = origins.find((each) => isNextTo(each, place)) ?? origins[0];
  const more = origins.length > 1 ? ` +${origins.length - 1}` : '';
  return origin ? nameOfOrigin(origin) + more : 'used elsewhere';
}

function isNextTo(origin: Origin, place: Place): boolean {
  if (typeof place === 'string') {
    return false;
  }
  return origin.kind === 'edge'
    ? origin.exit.to === place.id
    : origin.kind === 'tool' && origin.stage === place;
}

function nameOfOrigin(origin: Origin): string {
  switch (origin.kind) {
    case 'edge':
      return `edge from ${shorten(origin.stage.title, MAX_NAME_IN_DETAIL)}`;
    case 'tool':
      return origin.tool.node === origin.stage?.node
        ? `node ${shorten(origin.stage.title, MAX_NAME_IN_DETAIL)}`
        : `tool ${shorten(origin.tool.name?.value ?? '', MAX_NAME_IN_DETAIL)}`;
    default:
      return origin.kind;
  }
}
