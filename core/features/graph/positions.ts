import type { Agent, StageId } from '../../model/agent';
import { ownsItsId } from '../../model/stages';
import { graphOf } from './agent-graph';
import { layOutInColumns } from './columns';
import { partsOf } from './frames';
import type { Point } from './graph';
import { estimateWidth } from './text';

/**
 * The top left corner of each stage's card, from left to right as the dashboard runs. It takes an
 * agent of any kind and size. Each component has an origin of its own. Cards are 224 wide and show
 * no prompt, so a canvas with larger ones must multiply the positions.
 */
export function positionsOf(agent: Agent): Map<StageId, Point> {
  const { graph, stateById } = graphOf(agent);
  const options = { measure: estimateWidth, isCompact: false };
  const cards = partsOf(graph).flatMap((part) => layOutInColumns(part.graph, options).cards);
  return new Map(
    cards.flatMap(({ node, x, y }) => {
      const stage = stateById.get(node.id);
      return stage && ownsItsId(agent, stage) ? [[stage.id, { x, y }]] : [];
    }),
  );
}
