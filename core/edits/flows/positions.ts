import type { Agent, Stage } from '../../model/agent';
import { stagesWithin } from '../../model/components';
import type { Component } from '../../model/stage';

type Position = NonNullable<Stage['position']>;

/** The room that one node takes in the dashboard, with a margin. Its height is a guess. */
const CELL = { width: 400, height: 400 };

/** To the right of `beside` or else of all nodes, and as far down as it takes to cover none. */
export function freePosition(
  agent: Agent,
  component: Component | undefined,
  beside: Stage | undefined,
): Position {
  const taken = stagesWithin(agent, component).flatMap(({ position }) => position ?? []);
  const origin = beside?.position ?? rightmost(taken) ?? { x: 0, y: 0 };
  const x = Math.ceil(origin.x) + CELL.width;
  const inColumn = taken.filter((other) => Math.abs(other.x - x) < CELL.width);
  let y = Math.round(origin.y);
  for (const other of inColumn.sort((first, second) => first.y - second.y)) {
    if (Math.abs(other.y - y) < CELL.height) {
      y = Math.ceil(other.y) + CELL.height;
    }
  }
  return { x, y };
}

function rightmost(positions: readonly Position[]): Position | undefined {
  return positions.toSorted((first, second) => second.x - first.x)[0];
}
