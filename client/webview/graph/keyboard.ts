import type { Figure } from '../../../core/features/graph/draw';
import type { Point } from '../../../core/features/graph/graph';
import { centreOf } from './camera';

export const DIRECTIONS: Partial<Record<string, Point>> = {
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
};

/** Up and down go to the nearest figure. Left and right go in reading order, so they reach all. */
export function figureNextTo(
  from: Figure,
  direction: Point,
  figures: readonly Figure[],
): Figure | undefined {
  const origin = anchorOf(from);
  if (direction.x !== 0) {
    const inOrder = figures.toSorted((first, second) => {
      const [one, other] = [anchorOf(first), anchorOf(second)];
      return one.y - other.y || one.x - other.x;
    });
    return inOrder[inOrder.indexOf(from) + direction.x];
  }
  const distanceTo = (figure: Figure): number => {
    const { x, y } = anchorOf(figure);
    return Math.abs(x - origin.x) + Math.abs(y - origin.y);
  };
  return figures
    .filter((figure) => (anchorOf(figure).y - origin.y) * direction.y > 0)
    .sort((first, second) => distanceTo(first) - distanceTo(second))[0];
}

/** In one row, cards share their tops and captions their middles. */
function anchorOf({ kind, box }: Figure): Point {
  const { x, y } = centreOf(box);
  return { x, y: Math.round(kind === 'line' ? y : box.y) };
}
