import type { Agent, Exit, Stage } from '../model/agent';
import type { Dialect } from '../model/dialect';
import { transitionName } from '../model/stages';
import { cachedPer } from '../syntax/cached';
import { firstOfEachName, offerTool, type Offer } from './offers';
import { promptPart, type PromptPart, type Section } from './section';

/** All that follows the general prompt in a state, or with no state in a single-prompt agent. */
export function stateView(agent: Agent, stage: Stage | undefined): Section {
  const general = generalOffers(agent);
  const { parts, offers } = stage ? stateSection(stage) : { parts: [], offers: [] };
  const { replaced, added } = layOver(agent.dialect, general, offers);
  const kept = [...general.values()].filter((offer) => !replaced.has(offer));
  return { parts, offers: [...kept, ...added] };
}

export const generalOffers = cachedPer((agent: Agent): ReadonlyMap<string, Offer> =>
  firstOfEachName(agent.generalTools.map((tool) => offerTool(tool, 'general'))),
);

export function stateSection({ label, prompt, tools, exits }: Stage): Section {
  const heading: PromptPart[] = label
    ? [{ role: 'heading', text: `## Current State: ${label.value}`, source: label.span }]
    : [];
  const offers = [...tools.map((tool) => offerTool(tool, 'state')), ...exits.map(offerExit)];
  return {
    parts: [...heading, ...promptPart('state', prompt)],
    offers: [...firstOfEachName(offers).values()],
  };
}

/** Which general offers a stage's own ones replace, and which of its own the model gets. */
export function layOver<Each extends Pick<Offer, 'name' | 'scope'>>(
  dialect: Dialect,
  general: ReadonlyMap<string, Each>,
  own: readonly Each[],
): { replaced: ReadonlySet<Each>; added: Each[] } {
  const replaces = ({ scope }: Each) => scope === 'state' && dialect.stateToolsReplaceGeneralTools;
  const added = own.filter((offer) => replaces(offer) || !general.has(offer.name));
  return { replaced: new Set(added.flatMap(({ name }) => general.get(name) ?? [])), added };
}

function offerExit(exit: Exit): Offer | undefined {
  const { to, destination, description } = exit;
  if (!to || !destination) {
    return undefined;
  }
  return {
    name: transitionName(to),
    description: description?.value ?? '',
    scope: 'edge',
    source: destination.span,
    action: { kind: 'move', via: 'exit', exit, destination: to },
  };
}
