import { useMemo } from 'preact/hooks';
import { arrange, type View } from '../../../core/features/graph/arrange';
import { cablesIn, type Cable } from '../../../core/features/graph/cables';
import { describeAll, type Description } from '../../../core/features/graph/descriptions';
import { draw, type Figure } from '../../../core/features/graph/draw';
import type { Layout } from '../../../core/features/graph/layout';
import type { Picture } from '../../../core/features/graph/report';
import type { Palette } from '../../../core/features/graph/shapes';
import { estimateWidth, type Measure } from '../../../core/features/graph/text';

export interface Scene {
  readonly layout: Layout;
  readonly figures: readonly Figure[];
  readonly cables: readonly Cable[];
  readonly descriptions: ReadonlyMap<string, Description>;
}

export const paint: Palette = (colour) => `var(--graph-${colour})`;

/** Each message brings new objects, so it is their content that decides what to work out again. */
export function useScene(
  { graph, notes }: Pick<Picture, 'graph' | 'notes'>,
  isCompact: boolean,
  view: View = {},
): Scene {
  const graphKey = useMemo(() => JSON.stringify(graph), [graph]);
  const notesKey = useMemo(() => JSON.stringify(notes), [notes]);
  const layout = useMemo(() => {
    const start = performance.now();
    const result = arrange(graph, view, { measure: measurer(), isCompact });
    performance.measure('layout', { start });
    return result;
  }, [graphKey, isCompact, view.asDashboard, view.neighboursOf]);
  return useMemo(
    () => ({
      layout,
      figures: draw(layout, notes, paint),
      cables: cablesIn(layout),
      descriptions: describeAll(graph, notes),
    }),
    [layout, notesKey],
  );
}

export function measurer(): Measure {
  const context = document.createElement('canvas').getContext('2d');
  const { fontFamily } = getComputedStyle(document.body);
  if (!context) {
    return estimateWidth;
  }
  return (text, { size, weight }) => {
    context.font = `${weight} ${size}px ${fontFamily}`;
    return context.measureText(text).width;
  };
}
