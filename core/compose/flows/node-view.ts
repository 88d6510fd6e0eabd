import type { Agent, Stage } from '../../model/agent';
import { isFlex, isGlobal, stagesWithin } from '../../model/components';
import { ownsItsId } from '../../model/stages';
import { cachedPer } from '../../syntax/cached';
import { firstOfEachName, type Offer } from '../offers';
import type { Section } from '../section';
import { flexSection } from './flex-section';
import { globalSection, nodeSection, sharedToolKeys, sharedToolOffers } from './node-sections';

/** Each kind of section, as it is or as a stand-in such as its cost. */
export interface SectionSource<Each> {
  readonly node: (agent: Agent, stage: Stage) => Each;
  readonly sharedTools: (agent: Agent, stage: Stage) => Each;
  readonly global: (agent: Agent, stage: Stage) => Each | undefined;
  readonly flex: (agent: Agent, stage: Stage) => Each;
}

/** All that follows the global prompt in a node. */
export function nodeView(agent: Agent, stage: Stage): Section {
  const sections = sectionsIn(agent, stage);
  const offers = [...firstOfEachName(sections.flatMap((each) => each.offers)).values()];
  const isMove = ({ action }: Offer): boolean => action.kind === 'move';
  return {
    parts: sections.flatMap(({ parts }) => parts),
    offers: [...offers.filter((offer) => !isMove(offer)), ...offers.filter(isMove)],
  };
}

/** Gives the sections that make up a node's view, in order. Of offers with one name, the first counts. */
export function sectionsFrom<Each>(
  source: SectionSource<Each>,
): (agent: Agent, stage: Stage) => Each[] {
  const globalsOf = cachedPer((agent: Agent) =>
    agent.stages.flatMap((stage) => {
      const isOffered = isGlobal(agent, stage) && ownsItsId(agent, stage);
      const section = isOffered ? source.global(agent, stage) : undefined;
      return section === undefined ? [] : { stage, section };
    }),
  );
  const flexSectionsOf = cachedPer((agent: Agent) =>
    cachedPer((stages: readonly Stage[]) =>
      stages
        .filter((stage) => ownsItsId(agent, stage))
        .flatMap((stage) => [source.sharedTools(agent, stage), source.flex(agent, stage)]),
    ),
  );
  return (agent, here) => {
    const inFlex = isFlex(agent, here.component);
    const own = inFlex
      ? [...flexSectionsOf(agent)(stagesWithin(agent, here.component)), source.node(agent, here)]
      : [source.sharedTools(agent, here), source.node(agent, here)];
    // That a component's global nodes count only within it, and the flow's everywhere, is our guess.
    const globals = globalsOf(agent).filter(({ stage }) =>
      stage.component === here.component ? stage !== here && !inFlex : !stage.component,
    );
    return [...own, ...globals.map(({ section }) => section)];
  };
}

const sectionsIn = sectionsFrom<Section>({
  node: nodeSection,
  sharedTools: (agent, stage) => ({
    parts: [],
    offers: sharedToolOffers(agent, stage, sharedToolKeys(stage)),
  }),
  global: globalSection,
  flex: flexSection,
});
