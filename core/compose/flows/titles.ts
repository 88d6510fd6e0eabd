import type { Agent } from '../../model/agent';
import { isFlex } from '../../model/components';
import { cachedPer } from '../../syntax/cached';
import { taskOf } from './flex-section';

const latestOf = cachedPer((): { titles?: { readonly text: string } } => ({}));

/** Stands for all that a node's sections take from outside it. It stays the same object meanwhile. */
export const titlesOf = cachedPer((agent: Agent): object => {
  const heads = agent.stages.map((stage) => [
    stage.id,
    stage.title,
    isFlex(agent, stage.component) && taskOf(agent, stage),
  ]);
  const text = JSON.stringify(heads);
  const latest = latestOf(agent.lineage);
  latest.titles = latest.titles?.text === text ? latest.titles : { text };
  return latest.titles;
});
